# case: kind=numeric target=2.10.0
"""A pose with no visible joint is divided by 1."""
import numpy as np
import mindspore.dataset as ds


def centre_pose(joints, visibility):
    visible = visibility > 0
    seen = int(np.count_nonzero(visible)) or 1
    centre = (joints * visible[:, None]).sum(axis=0) / seen
    return (joints - centre).astype(np.float32), visibility


def run():
    poses = {"joints": np.ones((2, 5, 2), np.float32), "visibility": np.zeros((2, 5), np.int32)}
    dataset = ds.NumpySlicesDataset(poses).map(centre_pose, ["joints", "visibility"])
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
