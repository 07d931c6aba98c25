# case: kind=numeric target=2.10.0
"""Missing history is filled with the lowest finite value, not with minus infinity."""
import numpy as np
from mindspore import Tensor, nn, ops

LOWEST = float(np.finfo(np.float32).min)


class HistoryAttention(nn.Cell):
    def __init__(self, items=10, width=4):
        super().__init__()
        self.embedding = nn.Embedding(items, width)
        self.softmax = nn.Softmax(axis=1)

    def construct(self, history, candidate):
        clicked = self.embedding(history)
        scores = (clicked * self.embedding(candidate)).sum(-1)
        scores = ops.select(history > 0, scores, ops.full_like(scores, LOWEST))
        return (self.softmax(scores).unsqueeze(-1) * clicked).sum(1)


def run():
    return HistoryAttention()(Tensor([[0, 0, 0], [4, 2, 0]]), Tensor([[1], [2]]))
