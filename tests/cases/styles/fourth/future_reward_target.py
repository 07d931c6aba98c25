# case: kind=shape target=2.10.0
"""The last step has no future rewards to average."""
import mindspore.numpy as np
from mindspore import nn


def future_mean(rewards, step):
    return np.mean(rewards[:, step + 1:], axis=1)  # culprit


class CriticLoss(nn.Cell):
    def construct(self, values, rewards):
        loss = 0.0
        for step in range(rewards.shape[1]):
            loss += np.sum(np.square(values[:, step] - future_mean(rewards, step)))
        return loss


def run():
    return CriticLoss()(np.ones((2, 4)), np.ones((2, 4)))
