# case: kind=numeric target=2.10.0
"""A finished game has no legal move, so every logit is minus infinity."""
from mindspore import Tensor, nn, ops

NEG_INF = float("-inf")


def mask_illegal(logits, legal):
    return ops.masked_fill(logits, ops.logical_not(legal), NEG_INF)


class MovePolicy(nn.Cell):
    def __init__(self, cells=4):
        super().__init__()
        self.head = nn.Dense(cells, cells)

    def construct(self, board):
        logits = mask_illegal(self.head(board), board == 0)
        return ops.log_softmax(logits, -1)  # culprit


def run():
    return MovePolicy()(Tensor([[1.0, -1.0, 1.0, -1.0]]))
