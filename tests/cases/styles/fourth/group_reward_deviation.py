# case: kind=numeric target=2.10.0
"""A group of equal rewards has a deviation of 0."""
import mindspore.numpy as mnp
from mindspore import Tensor, nn


class GroupAdvantage(nn.Cell):
    def __init__(self, group_size=4):
        super().__init__()
        self.group_size = group_size

    def moments(self, rewards):
        return mnp.mean(rewards, axis=1, keepdims=True), mnp.std(rewards, axis=1, keepdims=True)

    def construct(self, rewards):
        groups = rewards.reshape(-1, self.group_size)
        baseline, spread = self.moments(groups)
        return mnp.divide(groups - baseline, spread).ravel()  # culprit


def run():
    return GroupAdvantage()(Tensor([1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 0.0, 1.0]))
