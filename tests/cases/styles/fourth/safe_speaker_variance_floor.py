# case: kind=numeric target=2.10.0
"""The variance is floored above 0 before its root is taken."""
import numpy as np
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class MomentPooling(nn.Cell):
    def __init__(self, variance_floor=1e-5):
        super().__init__()
        self.variance_floor = variance_floor
        self.mean = P.ReduceMean()
        self.maximum = P.Maximum()
        self.sqrt = P.Sqrt()

    def construct(self, frames):
        first = self.mean(frames, 2)
        variance = self.mean(frames * frames, 2) - first * first
        variance = self.maximum(variance, self.variance_floor)
        return ops.concat((first, self.sqrt(variance)), 1)


def run():
    levels = np.linspace(100.1, 900.7, 32, dtype=np.float32).reshape(1, 32, 1)
    return ms.value_and_grad(MomentPooling())(Tensor(np.repeat(levels, 7, axis=2)))
