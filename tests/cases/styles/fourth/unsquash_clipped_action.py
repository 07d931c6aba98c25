# case: kind=numeric target=2.10.0
"""An action clipped to the closed range from -1 to 1 has an infinite arctanh at the ends."""
import mindspore.numpy as np
from mindspore import Tensor, nn


class SquashedGaussian(nn.Cell):
    def __init__(self, state_dim=3, action_dim=2):
        super().__init__()
        self.mean = nn.Dense(state_dim, action_dim)

    def unsquash(self, action):
        action = np.clip(action, -1.0, 1.0)
        return np.arctanh(action)  # culprit

    def construct(self, state, action):
        residual = self.unsquash(action) - self.mean(state)
        return -0.5 * np.sum(residual * residual, axis=-1)


def run():
    return SquashedGaussian()(np.ones((1, 3)), Tensor([[1.0, 0.2]]))
