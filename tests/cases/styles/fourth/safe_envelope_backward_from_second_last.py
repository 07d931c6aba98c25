# case: kind=shape target=2.10.0
"""The backward sweep starts at the second to last point."""
import numpy as np
from mindspore import Tensor

precision = np.array([1.0, 0.5, 0.67, 0.5, 0.6], np.float32)


def interpolate(curve):
    result = curve.copy()
    for point in range(len(curve) - 2, -1, -1):
        result[point] = max(curve[point], np.amax(curve[point + 1:]))
    return result


def run():
    return Tensor(interpolate(precision)), Tensor(interpolate(precision[:1]))
