# case: kind=shape target=2.10.0
"""The first step uses a learned start vector instead of the empty history."""
from mindspore import Parameter, nn, ops
from mindspore.ops import functional as F
from mindspore.ops import operations as P


class ContextDecoder(nn.Cell):
    def __init__(self, width=4):
        super().__init__()
        self.start = Parameter(ops.zeros((1, width)))
        self.reduce_mean = P.ReduceMean()
        self.stack = P.Stack(axis=1)

    def construct(self, tokens):
        _, length, _ = F.shape(tokens)
        outputs = ()
        for t in range(length):
            context = self.reduce_mean(tokens[:, :t, :], 1) if t else self.start
            outputs += (tokens[:, t, :] + context,)
        return self.stack(outputs)


def run():
    return ContextDecoder()(ops.ones((2, 1, 4))), ContextDecoder()(ops.ones((2, 3, 4)))
