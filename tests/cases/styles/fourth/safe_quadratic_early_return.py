# case: kind=numeric target=2.10.0
"""A ray that misses the sphere returns before the root is taken."""
import math

import numpy as np
import mindspore.dataset as ds


def hit_distance(origin, direction, radius=1.0):
    half_b = float(np.dot(origin, direction))
    discriminant = half_b * half_b - float(np.dot(origin, origin)) + radius * radius
    if discriminant < 0:
        return -1.0
    return -half_b - math.sqrt(discriminant)


def run():
    origins = np.array([[0.0, 0.0, -3.0], [0.0, 5.0, -3.0], [0.0, 1.0, -3.0]])
    forward = np.array([0.0, 0.0, 1.0])
    rays = ds.NumpySlicesDataset(origins, ["origin"], shuffle=False)
    rays = rays.map(lambda origin: np.float32(hit_distance(origin, forward)), "origin")
    return list(rays.create_tuple_iterator(num_epochs=1, output_numpy=True))
