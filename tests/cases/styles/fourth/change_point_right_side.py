# case: kind=shape target=2.10.0
"""The last split leaves nothing on its right."""
from mindspore import nn, ops


class ChangeScore(nn.Cell):
    def __init__(self):
        super().__init__()
        self.mean = ops.ReduceMean(keep_dims=False)
        self.abs = ops.Abs()

    def construct(self, signal):
        samples = signal.shape[-1]
        scores = []
        for split in range(1, samples + 1):
            left = self.mean(signal[..., :split], -1)
            right = self.mean(signal[..., split:], -1)  # culprit
            scores.append(self.abs(left - right))
        return ops.stack(scores, -1)


def run():
    return ChangeScore()(ops.ones((2, 4)))
