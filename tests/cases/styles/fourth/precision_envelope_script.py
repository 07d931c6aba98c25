# case: kind=shape target=2.10.0
"""The backward sweep starts at the last point, after which nothing remains."""
import numpy as np
from mindspore import Tensor

precision = np.array([1.0, 0.5, 0.67, 0.5, 0.6], np.float32)


def envelope(curve):
    smoothed = curve.copy()
    for point in reversed(range(len(curve))):
        later_best = np.amax(curve[point + 1:])  # culprit
        smoothed[point] = max(curve[point], later_best)
    return smoothed


def run():
    return Tensor(envelope(precision)).mean()
