# case: kind=numeric target=2.10.0
"""A loss scale of 2 ** 17 does not fit in float16."""
from mindspore import Tensor, nn, ops


class ScaledLoss(nn.Cell):
    def __init__(self, network, loss_scale=2.0 ** 17):
        super().__init__()
        self.network = network
        self.loss_scale = loss_scale

    def construct(self, x, y):
        loss = ops.mse_loss(self.network(x), y).half()
        return loss * self.loss_scale  # culprit


def run():
    return ScaledLoss(nn.Identity())(Tensor([1.0, 2.0]), Tensor([0.0, 1.0]))
