# case: kind=numeric target=2.10.0
"""A badly ordered pair overflows the hand-written softplus."""
import mindspore.numpy as np
from mindspore import Tensor, nn


class PairwiseRanker(nn.Cell):
    def __init__(self, sigma=1.0):
        super().__init__()
        self.sigma = sigma

    def construct(self, user, liked, skipped):
        margin = np.sum(user * liked, axis=-1) - np.sum(user * skipped, axis=-1)
        losses = np.log1p(np.exp(-self.sigma * margin))  # culprit
        return np.mean(losses)


def run():
    user = Tensor([[10.0, 10.0]])
    return PairwiseRanker()(user, -user, user)
