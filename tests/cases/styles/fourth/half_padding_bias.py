# case: kind=numeric target=2.10.0
"""A bias of -1e9 overflows to minus infinity in float16."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class PaddingBias(nn.Cell):
    def __init__(self):
        super().__init__()
        self.fill = -1e9
        self.cast = P.Cast()
        self.mul = P.Mul()
        self.sub = P.Sub()

    def construct(self, scores, attention_mask):
        padding = self.sub(1.0, self.cast(attention_mask, ms.float16))
        bias = self.mul(padding, self.fill)  # culprit
        return self.cast(scores, ms.float16) + bias


def run():
    return PaddingBias()(ops.ones((1, 3)), Tensor([[1, 1, 0]]))
