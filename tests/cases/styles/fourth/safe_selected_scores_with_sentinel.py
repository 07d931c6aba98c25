# case: kind=shape target=2.10.0
"""The threshold is joined to the selected scores, so a first score always exists."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class TopScore(nn.Cell):
    def __init__(self, threshold=0.7):
        super().__init__()
        self.threshold = threshold
        self.sentinel = Tensor([threshold], ms.float32)
        self.masked_select = P.MaskedSelect()

    def construct(self, logits):
        scores, _ = ops.sort(ops.sigmoid(logits), descending=True)
        confident = self.masked_select(scores, scores > self.threshold)
        confident = ops.cat((confident, self.sentinel))
        return confident[0]


def run():
    return TopScore()(Tensor([-2.0, -1.0, 0.0])), TopScore()(Tensor([-2.0, 3.0]))
