# case: kind=numeric target=2.10.0
"""Invalid depths are replaced with 1 before the log, and not after it."""
import mindspore as ms
from mindspore import Tensor, nn
from mindspore.ops import functional as F
from mindspore.ops import operations as P


class LogDepthLoss(nn.Cell):
    def __init__(self, min_depth=1e-3):
        super().__init__()
        self.min_depth = min_depth
        self.greater = P.Greater()
        self.select = P.Select()
        self.log = P.Log()

    def construct(self, log_prediction, depth):
        valid = self.greater(depth, self.min_depth)
        filled = self.select(valid, depth, F.ones_like(depth))
        residual = log_prediction - self.log(filled)
        return self.select(valid, residual.abs(), F.zeros_like(residual)).mean()


def run():
    return ms.value_and_grad(LogDepthLoss(), (0, 1))(Tensor([0.1, 0.2, 0.3]), Tensor([0.0, -1.0, 2.0]))
