# case: kind=numeric target=2.10.0
"""Both fractional powers have a base that is clamped above 0."""
import mindspore as ms
from mindspore import Tensor, nn


class GeneralizedMean(nn.Cell):
    def __init__(self, p=2.5, eps=1e-4):
        super().__init__()
        self.p = p
        self.eps = eps

    def construct(self, features):
        powered = features.clamp(min=self.eps).pow(self.p)
        pooled = powered.mean(axis=(2, 3))
        return pooled.pow(1.0 / self.p)


def run():
    features = Tensor([[[[-1.0, 0.0]], [[0.0, 0.0]], [[2.0, 3.0]]]])
    return ms.value_and_grad(GeneralizedMean())(features)
