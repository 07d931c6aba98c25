# case: kind=shape target=2.10.0
"""stack may name the axis that it creates."""
import numpy as np
import mindspore.dataset as ds


def grey_and_inverse(image):
    height, width, _ = image.shape
    grey = image.mean(axis=2)
    planes = np.stack([grey, 255 - grey], axis=2)
    return planes.max(axis=2).reshape(1, height, width)


def run():
    images = ds.NumpySlicesDataset(np.ones((2, 4, 5, 3), np.float32), ["image"])
    images = images.map(operations=grey_and_inverse, input_columns="image")
    return list(images.create_tuple_iterator(num_epochs=1, output_numpy=True))
