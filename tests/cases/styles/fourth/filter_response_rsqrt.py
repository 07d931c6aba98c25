# case: kind=numeric target=2.10.0
"""A dead channel has a mean square of 0 under rsqrt."""
from mindspore import Parameter, mint, nn


class FilterResponseNorm(nn.Cell):
    def __init__(self, channels):
        super().__init__()
        self.gamma = Parameter(mint.ones((1, channels, 1, 1)))
        self.tau = Parameter(mint.zeros((1, channels, 1, 1)))

    def construct(self, x):
        energy = mint.mean(mint.square(x), dim=(2, 3), keepdim=True)
        x = x * mint.rsqrt(energy)  # culprit
        return self.gamma * x + self.tau


def run():
    return FilterResponseNorm(2)(mint.zeros((1, 2, 3, 3)))
