# case: kind=shape target=2.10.0
"""The output is cut to the input length, which also works without padding."""
from mindspore import nn, ops


class CausalConv(nn.Cell):
    def __init__(self, channels, kernel_size=1, dilation=2):
        super().__init__()
        self.padding = (kernel_size - 1) * dilation
        self.conv = nn.Conv1d(channels, channels, kernel_size, pad_mode="pad",
                              padding=self.padding, dilation=dilation)

    def construct(self, x):
        out = self.conv(x)
        out = out[:, :, :out.shape[2] - self.padding]
        return out.mean(axis=2)


def run():
    return CausalConv(2)(ops.ones((1, 2, 6))), CausalConv(2, 3)(ops.ones((1, 2, 1)))
