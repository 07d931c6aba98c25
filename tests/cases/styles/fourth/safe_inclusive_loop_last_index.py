# case: kind=shape target=2.10.0
"""The inclusive bound is the last index, and not the length."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class Recurrence(nn.Cell):
    def __init__(self, width=3):
        super().__init__()
        self.mix = nn.Dense(width, width)
        self.shape = P.Shape()

    def construct(self, inputs, state):
        last = self.shape(inputs)[0] - 1
        t = 0
        while t <= last:
            state = ops.tanh(inputs[t] + self.mix(state))
            t += 1
        return state


def run():
    return Recurrence()(ops.ones((4, 2, 3)), ops.zeros((2, 3)))
