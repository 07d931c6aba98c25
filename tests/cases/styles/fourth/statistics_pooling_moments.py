# case: kind=numeric target=2.10.0
"""The mean square minus the squared mean rounds below 0."""
import numpy as np
from mindspore import Tensor, nn
from mindspore.ops import operations as P


class StatisticsPooling(nn.Cell):
    def __init__(self):
        super().__init__()
        self.mean = P.ReduceMean(keep_dims=False)
        self.square = P.Square()
        self.sqrt = P.Sqrt()
        self.concat = P.Concat(axis=1)

    def construct(self, frames):
        first = self.mean(frames, 2)
        second = self.mean(self.square(frames), 2)
        spread = self.sqrt(second - self.square(first))  # culprit
        return self.concat((first, spread))


def run():
    levels = np.linspace(100.1, 900.7, 32, dtype=np.float32).reshape(1, 32, 1)
    return StatisticsPooling()(Tensor(np.repeat(levels, 7, axis=2)))
