# case: kind=numeric target=2.10.0
"""The peak is subtracted before the heat map is exponentiated."""
import numpy as np
import mindspore as ms
from mindspore import Tensor, nn
from mindspore.ops import operations as P


class SoftArgmax(nn.Cell):
    def __init__(self, bins=4, beta=100.0):
        super().__init__()
        self.beta = beta
        self.positions = Tensor(np.arange(bins), ms.float32)
        self.peak = P.ReduceMax(keep_dims=True)
        self.total = P.ReduceSum(keep_dims=True)
        self.exp = P.Exp()
        self.sub = P.Sub()

    def construct(self, heat):
        heat = heat * self.beta
        mass = self.exp(self.sub(heat, self.peak(heat, -1)))
        return self.total(mass / self.total(mass, -1) * self.positions, -1)


def run():
    return ms.value_and_grad(SoftArgmax())(Tensor([[9.0, 1.0, -9.0, 0.0], [-9.0, -9.0, -9.0, -9.0]]))
