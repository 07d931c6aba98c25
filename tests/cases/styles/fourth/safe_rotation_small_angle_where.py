# case: kind=numeric target=2.10.0
"""Small angles are swapped for 1 before the division, so both branches are finite."""
import mindspore as ms
from mindspore import Tensor, mint, nn, ops


class RodriguesFactor(nn.Cell):
    def construct(self, axis_angle):
        squared = mint.sum(axis_angle ** 2, dim=-1)
        tiny = squared < 1e-8
        angle = mint.sqrt(mint.where(tiny, ops.ones_like(squared), squared))
        return mint.where(tiny, 1 - squared / 6, mint.sin(angle) / angle)


def run():
    rotations = Tensor([[0.0, 0.0, 0.0], [0.1, 0.2, 0.3]])
    return ms.value_and_grad(RodriguesFactor())(rotations)
