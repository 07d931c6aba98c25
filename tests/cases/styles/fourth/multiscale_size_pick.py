# case: kind=shape target=2.10.0
"""The draw of a training size includes one place past the table."""
import random

import numpy as np
import mindspore.dataset as ds

SIZES = [4, 6, 8]


def crop_to_random_size(images, batch_info):
    choice = random.randint(0, len(SIZES))
    side = SIZES[choice]  # culprit
    return ([image[:side, :side] for image in images],)


def run():
    dataset = ds.NumpySlicesDataset(np.ones((64, 8, 8), np.float32), ["image"])
    dataset = dataset.batch(2, input_columns=["image"], per_batch_map=crop_to_random_size)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
