# case: kind=numeric target=2.10.0
"""A node with no neighbour has a row of minus infinity."""
import math

from mindspore import Tensor, nn, ops


class GraphAttention(nn.Cell):
    def __init__(self):
        super().__init__()
        self.softmax = nn.Softmax(axis=1)

    def construct(self, nodes, adjacency):
        affinity = ops.matmul(nodes, nodes.T)
        blocked = ops.full_like(affinity, -math.inf)
        affinity = ops.where(adjacency > 0, affinity, blocked)
        attention = self.softmax(affinity.half())  # culprit
        return ops.matmul(attention.float(), nodes)


def run():
    adjacency = Tensor([[0, 1, 0], [1, 0, 0], [0, 0, 0]])
    return GraphAttention()(ops.ones((3, 2)), adjacency)
