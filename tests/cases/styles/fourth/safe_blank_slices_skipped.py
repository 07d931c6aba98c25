# case: kind=numeric target=2.10.0
"""Slices whose lowest and highest values are equal are skipped."""
import numpy as np
import mindspore.dataset as ds


class ScanSlices:
    def __init__(self, volume):
        self.volume = volume

    def __iter__(self):
        for depth, plane in enumerate(self.volume):
            darkest, brightest = plane.min(), plane.max()
            if brightest == darkest:
                continue
            yield (plane - darkest) / (brightest - darkest), np.int32(depth)


def run():
    volume = np.stack([np.zeros((3, 3)), np.eye(3), np.ones((3, 3))]).astype(np.float32)
    slices = ds.GeneratorDataset(ScanSlices(volume), ["plane", "depth"], shuffle=False)
    return list(slices.create_tuple_iterator(num_epochs=1, output_numpy=True))
