# case: kind=shape target=2.10.0
"""Each tiling loop runs over the axis that it slices."""
import mindspore.numpy as mnp
from mindspore import nn


class TileContrast(nn.Cell):
    def __init__(self, tile=2):
        super().__init__()
        self.tile = tile

    def construct(self, image):
        height, width = image.shape[-2:]
        contrast = []
        for top in range(0, height, self.tile):
            for left in range(0, width, self.tile):
                patch = image[..., top:top + self.tile, left:left + self.tile]
                contrast.append(mnp.amax(patch) - mnp.amin(patch))
        return mnp.stack(contrast)


def run():
    return TileContrast()(mnp.ones((1, 3, 7)))
