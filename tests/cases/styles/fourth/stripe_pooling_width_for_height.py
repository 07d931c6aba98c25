# case: kind=shape target=2.10.0
"""The stripes are counted along the width but cut along the height."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class StripePooling(nn.Cell):
    def __init__(self):
        super().__init__()
        self.pool = P.ReduceMean()
        self.stack = P.Stack(axis=2)

    def construct(self, feature_map):
        batch, channels, height, width = feature_map.shape
        stripes = []
        for row in range(width):
            stripes.append(self.pool(feature_map[:, :, row:row + 1, :], (2, 3)))  # culprit
        return self.stack(stripes)


def run():
    return StripePooling()(ops.ones((1, 2, 3, 5)))
