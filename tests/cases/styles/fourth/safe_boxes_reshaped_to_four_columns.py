# case: kind=shape target=2.10.0
"""The boxes get four columns even when there are none."""
import numpy as np
import mindspore.dataset as ds


class PaddedBoxes:
    def __init__(self, records, capacity=4):
        self.records = records
        self.capacity = capacity

    def __len__(self):
        return len(self.records)

    def __getitem__(self, index):
        kept = [item["bbox"] for item in self.records[index] if not item["crowd"]]
        boxes = np.array(kept, np.float32).reshape(-1, 4)[:self.capacity]
        boxes[:, 2:] += boxes[:, :2]
        return np.pad(boxes, ((0, self.capacity - len(boxes)), (0, 0)))


def run():
    dataset = ds.GeneratorDataset(PaddedBoxes([[{"crowd": True, "bbox": [1, 1, 4, 4]}], []]), ["boxes"])
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
