# case: kind=numeric target=2.10.0
"""The norm of an exact translation has a NaN gradient."""
import mindspore as ms
from mindspore import Tensor, nn, ops


class Translation(nn.Cell):
    def distance(self, head, relation, tail):
        return ops.norm(head + relation - tail, dim=-1)  # culprit


class MarginLoss(Translation):
    def __init__(self, margin=4.0):
        super().__init__()
        self.margin = margin

    def construct(self, head, relation, tail, corrupted):
        gap = self.distance(head, relation, tail) - self.distance(head, relation, corrupted)
        return ops.relu(gap + self.margin).mean()


def run():
    head, relation = Tensor([[1.0, 2.0]]), Tensor([[0.5, 0.5]])
    return ms.grad(MarginLoss())(head, relation, head + relation, head)
