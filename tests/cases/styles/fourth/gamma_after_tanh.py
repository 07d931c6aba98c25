# case: kind=numeric target=2.10.0
"""The decoder ends in tanh, and a negative pixel has no fractional power."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class ToneMapper(nn.Cell):
    def __init__(self, gamma=2.2):
        super().__init__()
        self.refine = nn.Conv2d(3, 3, 1, weight_init="ones")
        self.squash = nn.Tanh()
        self.power = P.Pow()
        self.inverse_gamma = 1.0 / gamma

    def construct(self, radiance):
        image = self.squash(self.refine(radiance))
        return self.power(image, self.inverse_gamma)  # culprit


def run():
    return ToneMapper()(-ops.ones((1, 3, 2, 2)))
