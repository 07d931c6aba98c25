# case: kind=shape target=2.10.0
"""There is one layer for each hop and one more for hop 0."""
from mindspore import nn, ops


class MultiHop(nn.Cell):
    def __init__(self, width=4, hops=3):
        super().__init__()
        self.hops = hops
        self.layers = nn.CellList([nn.Dense(width, width) for _ in range(hops + 1)])

    def construct(self, nodes, adjacency):
        out = self.layers[0](nodes)
        for hop in range(1, self.hops + 1):
            nodes = ops.matmul(adjacency, nodes)
            out = out + self.layers[hop](nodes)
        return out


def run():
    return MultiHop()(ops.ones((3, 4)), ops.ones((3, 3)))
