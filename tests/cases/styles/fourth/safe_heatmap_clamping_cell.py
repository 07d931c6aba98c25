# case: kind=numeric target=2.10.0
"""A sub-cell keeps the heat map away from both 0 and 1."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class ClampedSigmoid(nn.Cell):
    def __init__(self, margin=1e-4):
        super().__init__()
        self.sigmoid = P.Sigmoid()
        self.low = margin
        self.high = 1 - margin

    def construct(self, x):
        return ops.clip_by_value(self.sigmoid(x), self.low, self.high)


class CentreLoss(nn.Cell):
    def __init__(self):
        super().__init__()
        self.activation = ClampedSigmoid()
        self.log = P.Log()

    def construct(self, logits, peaks):
        heat = self.activation(logits)
        hit = self.log(heat) * (1 - heat) ** 2 * peaks
        miss = self.log(1 - heat) * heat ** 2 * (1 - peaks)
        return -(hit + miss).sum()


def run():
    return ms.value_and_grad(CentreLoss())(Tensor([-300.0, 300.0]), Tensor([1.0, 0.0]))
