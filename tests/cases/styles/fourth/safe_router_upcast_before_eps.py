# case: kind=numeric target=2.10.0
"""The half-precision gates are widened before the small epsilon is added."""
import mindspore as ms
from mindspore import Tensor, nn
from mindspore.ops import operations as P


class RouterEntropy(nn.Cell):
    def __init__(self, eps=1e-9):
        super().__init__()
        self.eps = eps
        self.cast = P.Cast()
        self.softmax = P.Softmax(-1)
        self.log = P.Log()

    def construct(self, logits):
        gates = self.cast(self.softmax(logits), ms.float16)
        gates = self.cast(gates, ms.float32)
        return -(gates * self.log(gates + self.eps)).sum(-1)


def run():
    return ms.value_and_grad(RouterEntropy())(Tensor([[200.0, 0.0, -200.0]]))
