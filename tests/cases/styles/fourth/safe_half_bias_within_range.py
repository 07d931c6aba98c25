# case: kind=numeric target=2.10.0
"""A padding bias of -10000 fits in float16."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class ExtendedMask(nn.Cell):
    def __init__(self, dtype=ms.float16, fill=-10000.0):
        super().__init__()
        self.compute_type = dtype
        self.fill = fill
        self.cast = P.Cast()
        self.expand = P.ExpandDims()

    def construct(self, token_ids):
        padding = self.cast(token_ids == 0, self.compute_type)
        return self.expand(padding, 1) * self.fill


def run():
    bias = ExtendedMask()(Tensor([[7, 3, 0], [0, 0, 0]]))
    return bias, ops.softmax(bias, -1)
