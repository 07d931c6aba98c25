# case: kind=shape target=2.10.0
"""A kernel of size 1 needs no padding, and chomping 0 steps removes them all."""
from mindspore import nn, ops


class TemporalBlock(nn.Cell):
    def __init__(self, channels, kernel_size=1, dilation=2):
        super().__init__()
        self.padding = (kernel_size - 1) * dilation
        self.conv = nn.Conv1d(channels, channels, kernel_size, pad_mode="pad",
                              padding=self.padding, dilation=dilation)

    def construct(self, x):
        out = self.conv(x)[:, :, :-self.padding]
        return out.mean(axis=2)  # culprit


def run():
    return TemporalBlock(2)(ops.ones((1, 2, 6)))
