# case: kind=shape target=2.10.0
"""The lowest-ranked item has no rival below it."""
from mindspore import Tensor, nn, ops


class ListwiseHinge(nn.LossBase):
    def __init__(self, margin=1.0):
        super().__init__()
        self.margin = margin

    def construct(self, ranked_scores):
        terms = []
        for rank, score in enumerate(ranked_scores):
            below = ranked_scores[rank + 1:]
            terms.append(ops.relu(self.margin + below.max() - score))  # culprit
        return self.get_loss(ops.stack(terms))


def run():
    return ListwiseHinge()(Tensor([3.0, 2.0, 2.5]))
