# case: kind=shape target=2.10.0
"""enumerate counts from 1, and the count indexes the same sequence."""
from mindspore import nn, ops


class DeepSupervision(nn.Cell):
    def __init__(self, decay=0.5):
        super().__init__()
        self.decay = decay
        self.criterion = nn.L1Loss()

    def construct(self, side_outputs, target):
        total = 0.0
        for stage, _ in enumerate(side_outputs, 1):
            total += self.decay ** stage * self.criterion(side_outputs[stage], target)  # culprit
        return total


def run():
    return DeepSupervision()([ops.ones((2, 2)), ops.zeros((2, 2))], ops.ones((2, 2)))
