# case: kind=numeric target=2.10.0
"""Select drops the log at 0 from the value, but not from the gradient."""
import mindspore as ms
from mindspore import Tensor, nn
from mindspore.ops import operations as P


class LogCompression(nn.Cell):
    def __init__(self):
        super().__init__()
        self.abs = P.Abs()
        self.log = P.Log()
        self.less = P.Less()
        self.select = P.Select()

    def construct(self, prediction, target):
        error = self.abs(prediction - target)
        tail = self.log(error) + 1.0  # culprit
        return self.select(self.less(error, 1.0), error, tail).mean()


def run():
    return ms.grad(LogCompression())(Tensor([1.0, 5.0]), Tensor([1.0, 2.0]))
