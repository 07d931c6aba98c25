# case: kind=shape target=2.10.0
"""The last transition looks up a value past the end."""
from mindspore import nn, ops


def temporal_differences(rewards, values, discount=0.99):
    errors = []
    for t, (reward, value) in enumerate(zip(rewards, values)):
        target = reward + discount * values[t + 1]  # culprit
        errors.append(target - value)
    return ops.stack(errors)


class ValueLoss(nn.Cell):
    def __init__(self):
        super().__init__()
        self.critic = nn.Dense(3, 1)

    def construct(self, states, rewards):
        return temporal_differences(rewards, self.critic(states).squeeze(1)).square().mean()


def run():
    return ValueLoss()(ops.ones((4, 3)), ops.ones(4))
