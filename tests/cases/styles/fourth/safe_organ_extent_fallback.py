# case: kind=shape target=2.10.0
"""A mask without foreground falls back to the whole image."""
import numpy as np
import mindspore.dataset as ds


def organ_boxes(masks, batch_info):
    boxes = []
    for mask in masks:
        points = np.argwhere(mask > 0)
        if points.shape[0] > 0:
            box = np.concatenate([points.min(axis=0), points.max(axis=0) + 1])
        else:
            box = np.array([0, 0, *mask.shape])
        boxes.append(box)
    return (boxes,)


def run():
    dataset = ds.NumpySlicesDataset(np.stack([np.zeros((3, 3)), np.eye(3)]), ["mask"])
    dataset = dataset.batch(2, input_columns=["mask"], per_batch_map=organ_boxes)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
