# case: kind=shape target=2.10.0
"""The counter is raised before it is used as a bound."""
from mindspore import mint, nn, ops


class GrowingEnsemble(nn.Cell):
    def __init__(self, members=3):
        super().__init__()
        self.heads = nn.CellList([nn.Dense(4, 2) for _ in range(members)])

    def construct(self, features):
        votes = ops.stack([head(features) for head in self.heads])
        averages = []
        size = 0
        while size < votes.shape[0]:
            size += 1
            averages.append(mint.mean(votes[:size], dim=0))
        return averages


def run():
    return GrowingEnsemble(1)(mint.ones((2, 4))), GrowingEnsemble()(mint.ones((2, 4)))
