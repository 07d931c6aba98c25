# case: kind=numeric target=2.10.0
"""The exponent can be 0, but the divisor is 2 to that power."""
import random

import numpy as np
import mindspore.dataset as ds


def random_pyramid_level(images, boxes, batch_info):
    level = random.randint(0, 2)
    stride = 2 ** level
    images = [image[::stride, ::stride] for image in images]
    boxes = [box // stride for box in boxes]
    return images, boxes


def run():
    columns = {"image": np.ones((32, 8, 8), np.float32), "box": np.full((32, 4), 6.0, np.float32)}
    dataset = ds.NumpySlicesDataset(columns, shuffle=False)
    dataset = dataset.batch(2, input_columns=["image", "box"], per_batch_map=random_pyramid_level)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
