# case: kind=numeric target=2.10.0
"""The forward algorithm sums raw exponentials of growing path scores."""
from mindspore import Parameter, nn, ops


class LinearChain(nn.Cell):
    def __init__(self, num_tags=3):
        super().__init__()
        self.transitions = Parameter(ops.zeros((num_tags, num_tags)))

    def construct(self, emissions):
        alpha = emissions[0]
        for step in range(1, emissions.shape[0]):
            paths = alpha.unsqueeze(1) + self.transitions + emissions[step].unsqueeze(0)
            alpha = paths.exp().sum(axis=0).log()  # culprit
        return alpha


def run():
    return LinearChain()(ops.ones((2, 3)) * 50)
