# case: kind=shape target=2.10.0
"""The class token has two axes, and the default dim is 2."""
from mindspore import mint, nn


class SentenceEnergy(nn.Cell):
    def __init__(self, dim=2):
        super().__init__()
        self.dim = dim

    def first_token(self, hidden):
        batch, length, width = hidden.shape
        return hidden[:, 0]

    def construct(self, hidden):
        summary = self.first_token(hidden)
        return mint.sum(summary * summary, dim=self.dim)  # culprit


def run():
    return SentenceEnergy()(mint.ones((2, 5, 4)))
