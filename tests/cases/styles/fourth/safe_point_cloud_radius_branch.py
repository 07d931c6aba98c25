# case: kind=numeric target=2.10.0
"""The cloud is scaled only if its radius is above a tolerance."""
import numpy as np
import mindspore.dataset as ds


class UnitSphere:
    tolerance = 1e-6

    def __call__(self, points):
        points = points - points.mean(axis=0)
        radius = np.linalg.norm(points, axis=1).max()
        if radius > self.tolerance:
            points /= radius
        return points


def run():
    clouds = ds.NumpySlicesDataset(np.ones((2, 8, 3), np.float32), ["points"])
    clouds = clouds.map(operations=[UnitSphere()], input_columns=["points"])
    return list(clouds.create_tuple_iterator(num_epochs=1, output_numpy=True))
