# case: kind=numeric target=2.10.0
"""The number of looks is drawn from 0, and the speckle is divided by it."""
import random

import numpy as np
import mindspore.dataset as ds


class RadarTiles:
    def __init__(self, tiles, max_looks=4):
        self.tiles = tiles
        self.max_looks = max_looks

    def __len__(self):
        return len(self.tiles)

    def _speckle(self, shape, looks):
        noise = np.random.exponential(size=shape).astype(np.float32)
        return 1.0 + noise / looks  # culprit

    def __getitem__(self, item):
        tile = self.tiles[item]
        looks = random.randrange(self.max_looks)
        return tile * self._speckle(tile.shape, looks), tile


def run():
    source = RadarTiles(np.ones((40, 4, 4), np.float32))
    loader = ds.GeneratorDataset(source, ["noisy", "clean"], shuffle=False)
    return list(loader.create_tuple_iterator(num_epochs=1, output_numpy=True))
