# case: kind=numeric target=2.10.0
"""The capsule length has an epsilon under its root."""
import mindspore as ms
from mindspore import nn, ops


def squash(vectors, eps=1e-7):
    squared = ops.sum(ops.square(vectors), dim=-1, keepdim=True)
    length = ops.sqrt(squared + eps)
    return squared / (1.0 + squared) * (vectors / length)


class Routing(nn.Cell):
    def __init__(self, iterations=3):
        super().__init__()
        self.iterations = iterations

    def construct(self, votes):
        agreement = ops.zeros_like(votes[..., :1])
        capsules = None
        for _ in range(self.iterations):
            capsules = squash((ops.softmax(agreement, 2) * votes).sum(axis=1, keepdims=True))
            agreement = agreement + (votes * capsules).sum(axis=-1, keepdims=True)
        return capsules


def run():
    return ms.value_and_grad(Routing())(ops.zeros((1, 3, 2, 4)))
