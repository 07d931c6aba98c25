# case: kind=numeric target=2.10.0
"""The attention scores are exponentiated without a shift."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class AttentionPool(nn.Cell):
    def __init__(self, hidden=4):
        super().__init__()
        self.score = nn.Dense(hidden, 1, weight_init="ones")
        self.exp = P.Exp()
        self.sum = P.ReduceSum(keep_dims=True)

    def construct(self, states):
        energy = self.exp(self.score(states))
        attention = energy / self.sum(energy, 1)  # culprit
        return self.sum(attention * states, 1).squeeze(1)


def run():
    return AttentionPool()(ops.ones((1, 3, 4)) * 30)
