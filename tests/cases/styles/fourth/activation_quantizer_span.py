# case: kind=numeric target=2.10.0
"""Constant activations give a quantizer a step of 0."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class FakeQuantize(nn.Cell):
    def __init__(self, bits=8):
        super().__init__()
        self.levels = 2 ** bits - 1
        self.reduce_min = P.ReduceMin()
        self.reduce_max = P.ReduceMax()
        self.round = P.Round()

    def construct(self, x):
        low, high = self.reduce_min(x), self.reduce_max(x)
        step = (high - low) / self.levels
        codes = self.round((x - low) / step)  # culprit
        return codes * step + low


def run():
    return FakeQuantize()(ops.ones((2, 4)))
