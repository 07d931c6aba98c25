# case: kind=shape target=2.10.0
"""The helper returns zeros at the last step."""
import mindspore.numpy as np
from mindspore import nn


def mean_to_go(rewards, step):
    if step == rewards.shape[1] - 1:
        return np.zeros_like(rewards[:, step])
    return np.mean(rewards[:, step + 1:], axis=1)


class ReturnTargets(nn.Cell):
    def construct(self, rewards):
        horizon = rewards.shape[1]
        return np.stack([mean_to_go(rewards, step) for step in range(horizon)], axis=1)


def run():
    return ReturnTargets()(np.ones((2, 1))), ReturnTargets()(np.ones((2, 4)))
