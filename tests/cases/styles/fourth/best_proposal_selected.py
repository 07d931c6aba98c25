# case: kind=shape target=2.10.0
"""No proposal may pass the threshold, and then there is no first one."""
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class BestProposal(nn.Cell):
    def __init__(self, threshold=0.7):
        super().__init__()
        self.threshold = threshold
        self.masked_select = P.MaskedSelect()

    def construct(self, logits):
        scores, _ = ops.sort(ops.sigmoid(logits), descending=True)
        confident = self.masked_select(scores, scores > self.threshold)
        return confident[0]  # culprit


def run():
    return BestProposal()(Tensor([-2.0, -1.0, 0.0]))
