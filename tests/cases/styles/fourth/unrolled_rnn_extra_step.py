# case: kind=shape target=2.10.0
"""The cell is unrolled for one step more than the sequence has."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class Unrolled(nn.Cell):
    def __init__(self, width=3):
        super().__init__()
        self.input_map = nn.Dense(width, width)
        self.state_map = nn.Dense(width, width)
        self.shape = P.Shape()

    def construct(self, inputs, state):
        time_steps = self.shape(inputs)[0]
        t = 0
        while t <= time_steps:
            state = ops.tanh(self.input_map(inputs[t]) + self.state_map(state))  # culprit
            t += 1
        return state


def run():
    return Unrolled()(ops.ones((4, 2, 3)), ops.zeros((2, 3)))
