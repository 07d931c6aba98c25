# case: kind=shape target=2.10.0
"""The trailing window starts at 0 or later and always includes the current sample."""
import numpy as np
import mindspore.dataset as ds


class MovingAverage:
    def __init__(self, window=3):
        if window < 1:
            raise ValueError("window must be at least 1")
        self.window = window

    def __call__(self, signal):
        smoothed = np.empty_like(signal)
        for end in range(len(signal)):
            begin = max(0, end - self.window + 1)
            smoothed[end] = signal[begin:end + 1].mean()
        return smoothed


def run():
    signals = ds.NumpySlicesDataset(np.ones((2, 5), np.float32), ["signal"]).map(MovingAverage(), "signal")
    return list(signals.create_tuple_iterator(num_epochs=1, output_numpy=True))
