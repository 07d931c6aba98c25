# case: kind=shape target=2.10.0
"""The tail is trimmed only by an amount between 0 and the length."""
import random

import numpy as np
import mindspore.dataset as ds


class RandomTailLevel:
    def __init__(self, max_trim=4):
        self.max_trim = max_trim

    def __call__(self, clip):
        trim = random.randint(0, self.max_trim)
        if 0 < trim < len(clip):
            clip = clip[:-trim]
        return np.abs(clip).max()


def run():
    clips = ds.NumpySlicesDataset(np.ones((40, 3), np.float32), ["clip"])
    clips = clips.map(operations=[RandomTailLevel()], input_columns=["clip"])
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
