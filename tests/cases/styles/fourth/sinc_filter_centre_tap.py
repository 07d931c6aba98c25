# case: kind=numeric target=2.10.0
"""where replaces the centre tap, but the gradient still divides 0 by 0."""
import math

import mindspore as ms
from mindspore import Parameter, Tensor, mint, nn, ops


class LowPass(nn.Cell):
    def __init__(self, cutoff=0.25):
        super().__init__()
        self.cutoff = Parameter(Tensor(cutoff, ms.float32))

    def construct(self, offsets):
        phase = 2 * math.pi * self.cutoff * offsets
        taps = mint.where(phase == 0, ops.ones_like(phase), mint.sin(phase) / phase)  # culprit
        return 2 * self.cutoff * taps


def run():
    net = LowPass()
    return ms.grad(net, None, net.trainable_params())(Tensor([-1.0, 0.0, 1.0]))
