# case: kind=shape target=2.10.0
"""Pooling has already dropped the spatial axes that are reduced again."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class ChannelGate(nn.Cell):
    def __init__(self, channels=3):
        super().__init__()
        self.average = P.ReduceMean(keep_dims=False)
        self.largest = P.ReduceMax(keep_dims=False)
        self.fc = nn.Dense(channels, channels)

    def construct(self, x):
        n, c, _, _ = x.shape
        rows = self.average(x, 2)
        descriptor = self.largest(rows, 3)  # culprit
        return x * ops.sigmoid(self.fc(descriptor)).view(n, c, 1, 1)


def run():
    return ChannelGate()(ops.ones((2, 3, 4, 4)))
