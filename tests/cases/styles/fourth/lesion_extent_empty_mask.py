# case: kind=shape target=2.10.0
"""A slice without a lesion has no coordinate to take the extent of."""
import numpy as np
import mindspore.dataset as ds


def lesion_boxes(masks, batch_info):
    boxes = []
    for mask in masks:
        rows, columns = np.nonzero(mask)
        boxes.append(np.array([columns.min(), rows.min(), columns.max(), rows.max()]))  # culprit
    return (boxes,)


def run():
    dataset = ds.NumpySlicesDataset(np.zeros((4, 5, 5), np.uint8), ["mask"])
    dataset = dataset.batch(2, input_columns=["mask"], per_batch_map=lesion_boxes)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
