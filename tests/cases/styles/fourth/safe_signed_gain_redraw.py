# case: kind=numeric target=2.10.0
"""The signed gain is drawn again until it is not 0."""
import numpy as np
import mindspore.dataset as ds


class RandomPolarityGain:
    def __init__(self, limit=2, seed=0):
        self.limit = limit
        self.rng = np.random.default_rng(seed)

    def __call__(self, trace):
        while True:
            gain = self.rng.integers(-self.limit, self.limit + 1)
            if gain != 0:
                break
        return np.true_divide(trace, gain).astype(np.float32)


def run():
    augment = [RandomPolarityGain()]
    traces = ds.NumpySlicesDataset(np.ones((48, 6), np.float32), ["trace"]).map(augment, "trace")
    return list(traces.create_tuple_iterator(num_epochs=1, output_numpy=True))
