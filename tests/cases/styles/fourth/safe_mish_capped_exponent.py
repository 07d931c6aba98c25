# case: kind=numeric target=2.10.0
"""The exponent is capped at 20, above which softplus is the identity."""
import mindspore as ms
from mindspore import Tensor, nn, ops


class Mish(nn.Cell):
    def __init__(self, threshold=20.0):
        super().__init__()
        self.threshold = threshold

    def softplus(self, x):
        curved = x.clamp(max=self.threshold).exp().log1p()
        return ops.where(x > self.threshold, x, curved)

    def construct(self, x):
        return x * self.softplus(x).tanh()


def run():
    return ms.value_and_grad(Mish())(Tensor([-500.0, 0.0, 500.0]))
