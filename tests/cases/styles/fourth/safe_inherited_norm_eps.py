# case: kind=numeric target=2.10.0
"""The epsilon under rsqrt is set by the base class."""
import mindspore as ms
from mindspore import Parameter, mint, nn


class NormBase(nn.Cell):
    def __init__(self, width, eps=1e-6):
        super().__init__()
        self.weight = Parameter(mint.ones((width,)))
        self.variance_epsilon = eps


class RootMeanSquareNorm(NormBase):
    def __init__(self, width):
        super().__init__(width, eps=1e-5)

    def construct(self, hidden):
        dtype = hidden.dtype
        hidden = hidden.to(ms.float32)
        variance = hidden.pow(2).mean(-1, keep_dims=True)
        hidden = hidden * mint.rsqrt(variance + self.variance_epsilon)
        return (self.weight * hidden).to(dtype)


def run():
    return ms.value_and_grad(RootMeanSquareNorm(4))(mint.zeros((2, 4), dtype=ms.float16))
