# case: kind=numeric target=2.10.0
"""The cosine is clipped strictly inside the domain of arccos."""
import mindspore as ms
import mindspore.numpy as np
from mindspore import nn


class GeodesicLoss(nn.LossBase):
    def __init__(self, eps=1e-4):
        super().__init__()
        self.bound = 1.0 - eps

    def construct(self, predicted, truth):
        trace = np.sum(predicted * truth, axis=(1, 2))
        cosine = np.clip((trace - 1) / 2, -self.bound, self.bound)
        return self.get_loss(np.arccos(cosine))


def run():
    rotation = np.eye(3).reshape(1, 3, 3)
    return ms.value_and_grad(GeodesicLoss())(rotation * 1.001, rotation)
