# case: kind=shape target=2.10.0
"""The grey image has lost its channel axis before the channels are joined."""
import numpy as np
import mindspore.dataset as ds


def with_inverse(image):
    height, width, _ = image.shape
    grey = image.mean(axis=2)
    both = np.concatenate([grey, 255 - grey], axis=2)  # culprit
    return both.reshape(height, width, 2)


def run():
    images = ds.NumpySlicesDataset(np.ones((2, 4, 4, 3), np.float32), ["image"])
    images = images.map(operations=with_inverse, input_columns="image")
    return list(images.create_tuple_iterator(num_epochs=1, output_numpy=True))
