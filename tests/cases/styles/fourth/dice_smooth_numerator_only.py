# case: kind=numeric target=2.10.0
"""The smoothing term is in the numerator, and not in the denominator."""
import mindspore as ms
from mindspore import nn, ops


class HardDice(nn.Cell):
    def __init__(self, threshold=0.5, smooth=1e-5):
        super().__init__()
        self.threshold = threshold
        self.smooth = smooth

    def construct(self, probabilities, labels):
        predicted = (probabilities > self.threshold).astype(ms.float32)
        truth = (labels > 0).astype(ms.float32)
        overlap = (predicted * truth).sum(axis=(1, 2))
        sizes = predicted.sum(axis=(1, 2)) + truth.sum(axis=(1, 2))
        return (2 * overlap + self.smooth) / sizes  # culprit


def run():
    return HardDice()(ops.zeros((1, 3, 3)), ops.zeros((1, 3, 3)))
