# case: kind=shape target=2.10.0
"""The counter starts at 0, so the first ensemble has no member."""
from mindspore import mint, nn, ops


class AnytimeEnsemble(nn.Cell):
    def __init__(self, members=3):
        super().__init__()
        self.heads = nn.CellList([nn.Dense(4, 2) for _ in range(members)])

    def construct(self, features):
        logits = ops.stack([head(features) for head in self.heads])
        predictions = []
        used = 0
        while used < logits.shape[0]:
            predictions.append(mint.mean(logits[:used], dim=0))  # culprit
            used += 1
        return predictions


def run():
    return AnytimeEnsemble()(mint.ones((2, 4)))
