# case: kind=shape target=2.10.0
"""The loop leaves out the last item, so a rival always remains."""
from mindspore import Tensor, nn, ops


class RankHinge(nn.Cell):
    def __init__(self, margin=1.0):
        super().__init__()
        self.margin = margin

    def construct(self, ranked):
        loss = ops.zeros((), ranked.dtype)
        for rank, score in enumerate(ranked[:-1]):
            loss += ops.relu(self.margin + ranked[rank + 1:].max() - score)
        return loss


def run():
    return RankHinge()(Tensor([3.0, 2.0])), RankHinge()(Tensor([3.0, 2.0, 2.5]))
