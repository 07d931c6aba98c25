# case: kind=shape target=2.10.0
"""A drawn trim of 0 removes the whole clip."""
import random

import numpy as np
import mindspore.dataset as ds


class TrimmedPeak:
    def __init__(self, max_trim=2):
        self.max_trim = max_trim

    def __call__(self, clip):
        trim = random.randint(0, self.max_trim)
        kept = clip[:-trim]
        return np.abs(kept).max()  # culprit


def run():
    clips = ds.NumpySlicesDataset(np.ones((40, 8), np.float32), ["clip"])
    clips = clips.map(operations=[TrimmedPeak()], input_columns=["clip"])
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
