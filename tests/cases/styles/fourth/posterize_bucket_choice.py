# case: kind=numeric target=2.10.0
"""One of the default bucket widths is 0."""
import random

import numpy as np
import mindspore.dataset as ds


class RandomPosterize:
    def __init__(self, widths=(0, 8, 16, 32)):
        self.widths = widths

    def __call__(self, image):
        width = random.choice(self.widths)
        buckets = image.astype(np.float32) // width  # culprit
        return buckets * width


def create_dataset(images, batch_size=8):
    transforms = [RandomPosterize(), lambda image: image / 255.0]
    dataset = ds.NumpySlicesDataset({"image": images}, shuffle=False)
    return dataset.map(operations=transforms, input_columns="image").batch(batch_size)


def run():
    dataset = create_dataset(np.full((48, 4, 4), 120, np.uint8))
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
