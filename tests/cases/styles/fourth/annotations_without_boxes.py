# case: kind=shape target=2.10.0
"""An image whose objects are all difficult gives a flat empty array."""
import numpy as np
import mindspore.dataset as ds


class Annotations:
    def __init__(self, records):
        self.records = records

    def __len__(self):
        return len(self.records)

    def __getitem__(self, index):
        boxes = []
        for item in self.records[index]:
            if not item["difficult"]:
                boxes.append(item["bbox"])
        boxes = np.array(boxes, dtype=np.float32)
        boxes[:, 2:] += boxes[:, :2]  # culprit
        return boxes


def run():
    dataset = ds.GeneratorDataset(Annotations([[{"difficult": True, "bbox": [1, 1, 4, 4]}]]), ["boxes"])
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
