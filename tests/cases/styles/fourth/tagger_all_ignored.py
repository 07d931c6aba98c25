# case: kind=numeric target=2.10.0
"""A batch whose tags are all ignored leaves no token to divide by."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class TokenLoss(nn.Cell):
    def __init__(self, ignore_index=0):
        super().__init__()
        self.ignore_index = ignore_index
        self.cross_entropy = nn.SoftmaxCrossEntropyWithLogits(sparse=True)
        self.not_equal = P.NotEqual()
        self.cast = P.Cast()
        self.reduce_sum = P.ReduceSum()
        self.div = P.Div()

    def construct(self, logits, tags):
        keep = self.cast(self.not_equal(tags, self.ignore_index), ms.float32)
        per_token = self.cross_entropy(logits, tags)
        numerator = self.reduce_sum(per_token * keep)
        denominator = self.reduce_sum(keep)
        return self.div(numerator, denominator)  # culprit


def run():
    return TokenLoss()(ops.ones((3, 5)), Tensor([0, 0, 0], ms.int32))
