# case: kind=numeric target=2.10.0
"""The large loss scale meets the loss only after it is widened to float32."""
from mindspore import Tensor, nn, ops


class ScaledError(nn.Cell):
    def __init__(self, loss_scale=2.0 ** 20):
        super().__init__()
        self.loss_scale = loss_scale

    def construct(self, logits, labels):
        scores = ops.sigmoid(logits).half()
        error = (scores - (labels > 0).half()).abs()
        error = error.float()
        return error.mean() * self.loss_scale


def run():
    return ScaledError()(Tensor([30.0, -30.0]), Tensor([0, 1]))
