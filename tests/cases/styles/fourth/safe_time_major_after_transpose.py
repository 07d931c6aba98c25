# case: kind=shape target=2.10.0
"""The length comes from axis 1, which the transpose moves to the front."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class TimeMajorPool(nn.Cell):
    def __init__(self):
        super().__init__()
        self.transpose = P.Transpose()
        self.pool = P.ReduceMean()

    def construct(self, sequence):
        batch, steps, width = sequence.shape
        sequence = self.transpose(sequence, (1, 0, 2))
        pooled = []
        for step in range(steps):
            pooled.append(self.pool(sequence[step:step + 1], (0, 2)))
        return ops.stack(pooled)


def run():
    return TimeMajorPool()(ops.ones((2, 5, 3))), TimeMajorPool()(ops.ones((5, 2, 3)))
