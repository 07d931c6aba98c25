# case: kind=shape target=2.10.0
"""Only interior splits are scored, so both sides hold a sample."""
from mindspore import nn, ops


class SplitContrast(nn.Cell):
    def __init__(self):
        super().__init__()
        self.mean = ops.ReduceMean()
        self.maximum = ops.Maximum()

    def construct(self, signal):
        best = ops.zeros_like(signal[..., 0])
        for split in range(1, signal.shape[-1]):
            before, after = signal[..., :split], signal[..., split:]
            best = self.maximum(best, (self.mean(before, -1) - self.mean(after, -1)).abs())
        return best


def run():
    return SplitContrast()(ops.ones((2, 1))), SplitContrast()(ops.ones((2, 4)))
