# case: kind=numeric target=2.10.0
"""The divisor is a sum of magnitudes plus an epsilon from the settings."""
from dataclasses import dataclass

import mindspore as ms
from mindspore import Tensor, nn


@dataclass
class LossSettings:
    eps: float = 1e-6
    percent: float = 200.0


class SymmetricError(nn.Cell):
    def __init__(self, settings):
        super().__init__()
        self.eps = settings.eps
        self.percent = settings.percent

    def construct(self, forecast, actual):
        scale = forecast.abs() + actual.abs()
        scale += self.eps
        return self.percent * ((forecast - actual).abs() / scale).mean()


def run():
    return ms.value_and_grad(SymmetricError(LossSettings()))(Tensor([0.0, 1.0]), Tensor([0.0, 2.0]))
