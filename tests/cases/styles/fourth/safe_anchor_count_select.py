# case: kind=numeric target=2.10.0
"""Select replaces a count of 0 with 1."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import functional as F
from mindspore.ops import operations as P


class BoxRegression(nn.Cell):
    def __init__(self):
        super().__init__()
        self.smooth_l1 = nn.SmoothL1Loss()
        self.sum = P.ReduceSum()
        self.equal = P.Equal()
        self.select = P.Select()
        self.ones_like = P.OnesLike()

    def construct(self, offsets, targets, labels):
        matched = F.cast(labels > 0, ms.float32)
        count = self.sum(matched, 1)
        count = self.select(self.equal(count, 0), self.ones_like(count), count)
        loss = self.sum(self.smooth_l1(offsets, targets), 2)
        return self.sum(loss * matched, 1) / count


def run():
    return ms.value_and_grad(BoxRegression())(ops.ones((1, 3, 4)), ops.zeros((1, 3, 4)), Tensor([[0, 0, 0]]))
