# case: kind=shape target=2.10.0
"""The layers are counted from 1 but stored from 0."""
from mindspore import nn, ops


class Propagation(nn.Cell):
    def __init__(self, width=4, depth=3):
        super().__init__()
        self.depth = depth
        self.layers = nn.CellList([nn.Dense(width, width) for _ in range(depth)])

    def construct(self, nodes, adjacency):
        for hop in range(1, self.depth + 1):
            nodes = self.layers[hop](ops.matmul(adjacency, nodes))  # culprit
            nodes = ops.relu(nodes)
        return nodes


def run():
    return Propagation()(ops.ones((3, 4)), ops.ones((3, 3)))
