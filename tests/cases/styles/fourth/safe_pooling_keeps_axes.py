# case: kind=shape target=2.10.0
"""The first pooling keeps its axis, so axis 3 is still there."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class StripGate(nn.Cell):
    def __init__(self, channels=3):
        super().__init__()
        self.average = P.ReduceMean(keep_dims=True)
        self.largest = P.ReduceMax(keep_dims=True)
        self.mix = nn.Conv2d(channels, channels, 1)

    def construct(self, x):
        n, c, h, w = x.shape
        descriptor = self.largest(self.average(x, 2), 3)
        return (x * ops.sigmoid(self.mix(descriptor))).view(n, c, h * w)


def run():
    return StripGate()(ops.ones((2, 3, 4, 4)))
