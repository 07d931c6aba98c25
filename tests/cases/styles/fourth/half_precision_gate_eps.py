# case: kind=numeric target=2.10.0
"""An epsilon of 1e-9 is 0 beside half-precision gates."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class FusionGate(nn.Cell):
    def __init__(self, eps=1e-9, compute_dtype=ms.float16):
        super().__init__()
        self.eps = eps
        self.compute_dtype = compute_dtype
        self.relu = P.ReLU()
        self.cast = P.Cast()

    def construct(self, branches, gates):
        gates = self.relu(self.cast(gates, self.compute_dtype))
        shares = gates / (gates.sum() + self.eps)  # culprit
        return (self.cast(branches, self.compute_dtype) * shares).sum(-1)


def run():
    return FusionGate()(ops.ones((2, 3)), Tensor([-0.5, -1.0, 0.0]))
