# case: kind=numeric target=2.10.0
"""The numerator and the denominator are floored separately."""
import mindspore as ms
from mindspore import Tensor, nn, ops


def inverse_sigmoid(x, eps=1e-5):
    x = x.clamp(min=0, max=1)
    inside = x.clamp(min=eps)
    outside = (1 - x).clamp(min=eps)
    return ops.log(inside / outside)


class BoxRefiner(nn.Cell):
    def __init__(self, width=4, layers=2):
        super().__init__()
        self.heads = nn.CellList([nn.Dense(width, 4) for _ in range(layers)])

    def construct(self, queries, logits):
        reference = logits.sigmoid()
        for head in self.heads:
            reference = (head(queries) + inverse_sigmoid(reference)).sigmoid()
        return reference


def run():
    return ms.value_and_grad(BoxRefiner(), 1)(ops.ones((1, 4)), Tensor([[-300.0, 300.0, 0.0, 20.0]]))
