# case: kind=numeric target=2.10.0
"""The union is a sum of maxima of non-negative maps, plus a smoothing term."""
import mindspore as ms
from mindspore import nn, ops
from mindspore.ops import operations as P


class SoftJaccard(nn.LossBase):
    def __init__(self, smooth=1.0):
        super().__init__()
        self.smooth = smooth
        self.sigmoid = P.Sigmoid()
        self.total = P.ReduceSum()

    def construct(self, logits, labels):
        predicted = self.sigmoid(logits)
        truth = (labels > 0).astype(ms.float32)
        intersection = self.total(ops.minimum(predicted, truth), (1, 2))
        union = self.total(ops.maximum(predicted, truth), (1, 2))
        return self.get_loss(1 - (intersection + self.smooth) / (union + self.smooth))


def run():
    return ms.value_and_grad(SoftJaccard())(ops.ones((1, 2, 2)) * -300, ops.zeros((1, 2, 2)))
