# case: kind=numeric target=2.10.0
"""The epsilon stands outside the root, so a flat patch has a NaN gradient."""
import mindspore as ms
from mindspore import mint, nn


class EdgeStrength(nn.Cell):
    eps = 1e-6

    def construct(self, image):
        dx = image[:, :-1, 1:] - image[:, :-1, :-1]
        dy = image[:, 1:, :-1] - image[:, :-1, :-1]
        strength = mint.sqrt(dx * dx + dy * dy) + self.eps  # culprit
        return strength.mean()


def run():
    grad_fn = ms.value_and_grad(EdgeStrength())
    return grad_fn(mint.ones((1, 4, 4)))
