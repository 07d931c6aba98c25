# case: kind=numeric target=2.10.0
"""Mixing in a uniform share keeps every probability above 0."""
import mindspore as ms
from mindspore import Tensor, mint, nn


class SmoothedEntropy(nn.Cell):
    def __init__(self, num_classes=3, smoothing=0.1):
        super().__init__()
        self.keep = 1.0 - smoothing
        self.uniform = smoothing / num_classes

    def construct(self, logits):
        probs = mint.nn.functional.softmax(logits, dim=-1)
        probs = self.keep * probs + self.uniform
        return -mint.sum(probs * mint.log(probs), dim=-1)


def run():
    return ms.value_and_grad(SmoothedEntropy())(Tensor([[400.0, 0.0, -400.0]]))
