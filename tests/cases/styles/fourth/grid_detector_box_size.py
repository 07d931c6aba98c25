# case: kind=numeric target=2.10.0
"""The size head is linear, so a predicted width can be negative under the root."""
from mindspore import nn, ops


class SizeLoss(nn.Cell):
    def __init__(self, channels=4, coord_weight=5.0):
        super().__init__()
        self.head = nn.Conv2d(channels, 2, 1, weight_init="ones")
        self.coord_weight = coord_weight

    def construct(self, features, root_size, has_object):
        size = self.head(features)
        error = size.sqrt() - root_size  # culprit
        return self.coord_weight * (error.square() * has_object).sum()


def run():
    return SizeLoss()(-ops.ones((1, 4, 2, 2)), ops.ones((1, 2, 2, 2)), ops.ones((1, 1, 2, 2)))
