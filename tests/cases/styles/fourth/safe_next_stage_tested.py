# case: kind=shape target=2.10.0
"""The following stage is read only when there is one."""
from mindspore import nn, ops


class StageConsistency(nn.Cell):
    def __init__(self):
        super().__init__()
        self.criterion = nn.L1Loss()

    def construct(self, stages, target):
        total = 0.0
        for following, output in enumerate(stages, 1):
            if following < len(stages):
                teacher = ops.stop_gradient(stages[following])
            else:
                teacher = target
            total += self.criterion(output, teacher)
        return total


def run():
    return StageConsistency()([ops.ones((2, 2)), ops.zeros((2, 2))], ops.ones((2, 2)))
