# case: kind=shape target=2.10.0
"""The plain variant has no register tokens, so dropping them drops every patch."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class PatchPooling(nn.Cell):
    def __init__(self, num_registers):
        super().__init__()
        self.num_registers = num_registers
        self.pool = P.ReduceMean()

    def construct(self, tokens):
        return self.pool(tokens[:, :-self.num_registers], 1)  # culprit


class PlainPooling(PatchPooling):
    def __init__(self):
        super().__init__(num_registers=0)


def run():
    return PlainPooling()(ops.ones((2, 5, 4)))
