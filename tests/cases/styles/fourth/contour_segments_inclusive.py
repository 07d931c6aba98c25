# case: kind=shape target=2.10.0
"""The comprehension visits one vertex more than the contour has."""
import numpy as np
import mindspore.dataset as ds


def turning_points(contour):
    vertices = contour.shape[0]
    edges = [contour[v] - contour[v - 1] for v in range(1, vertices + 1)]  # culprit
    return np.asarray(edges, np.float32)


def run():
    contours = ds.NumpySlicesDataset(np.ones((2, 5, 2), np.float32), ["contour"])
    contours = contours.map(turning_points, input_columns="contour", output_columns="edges")
    return list(contours.create_tuple_iterator(num_epochs=1, output_numpy=True))
