# case: kind=shape target=2.10.0
"""The inclusive draw is the end of a slice, where the length is allowed."""
import random

import numpy as np
import mindspore.dataset as ds


class RandomPrefixMean:
    def __call__(self, frames):
        total = frames.shape[0]
        heard = random.randint(1, total)
        return frames[:heard].mean(axis=0), frames[heard - 1]


def run():
    utterances = ds.NumpySlicesDataset(np.ones((32, 2, 3), np.float32), ["frames"])
    utterances = utterances.map(RandomPrefixMean(), ["frames"], ["summary", "latest"])
    return list(utterances.create_tuple_iterator(num_epochs=1, output_numpy=True))
