# case: kind=shape target=2.10.0
"""Height and width are unpacked in the wrong order for the tiling loops."""
import mindspore.numpy as mnp
from mindspore import nn


class TileBrightness(nn.Cell):
    def __init__(self, tile=2):
        super().__init__()
        self.tile = tile

    def construct(self, image):
        width, height = image.shape
        means = []
        for top in range(0, height, self.tile):
            for left in range(0, width, self.tile):
                means.append(mnp.mean(image[top:top + self.tile, left:left + self.tile]))  # culprit
        return mnp.stack(means)


def run():
    return TileBrightness()(mnp.ones((4, 8)))
