# case: kind=shape target=2.10.0
"""This randint is NumPy's, which leaves out the upper bound."""
import numpy as np
import mindspore.dataset as ds
from numpy.random import randint

PALETTE = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def paint_corner(images, batch_info):
    painted = []
    for image in images:
        image = image.copy()
        image[0, 0] = PALETTE[randint(0, len(PALETTE))]
        painted.append(image)
    return (painted,)


def run():
    dataset = ds.NumpySlicesDataset(np.zeros((48, 4, 4, 3), np.uint8), ["image"])
    dataset = dataset.batch(4, input_columns=["image"], per_batch_map=paint_corner)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
