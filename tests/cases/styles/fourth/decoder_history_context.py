# case: kind=shape target=2.10.0
"""At the first step the decoder averages an empty history."""
from mindspore import nn, ops
from mindspore.ops import functional as F
from mindspore.ops import operations as P


class HistoryDecoder(nn.Cell):
    def __init__(self, width=4):
        super().__init__()
        self.project = nn.Dense(width, width)
        self.reduce_mean = P.ReduceMean()
        self.stack = P.Stack(axis=1)

    def construct(self, tokens):
        _, length, _ = F.shape(tokens)
        outputs = ()
        for t in range(length):
            history = tokens[:, :t, :]
            context = self.reduce_mean(history, 1)  # culprit
            outputs += (self.project(tokens[:, t, :] + context),)
        return self.stack(outputs)


def run():
    return HistoryDecoder()(ops.ones((2, 3, 4)))
