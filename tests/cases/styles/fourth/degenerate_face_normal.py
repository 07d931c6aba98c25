# case: kind=numeric target=2.10.0
"""A degenerate triangle has a normal of length 0."""
import numpy as np
import mindspore.dataset as ds


class MeshFaces:
    def __init__(self, meshes):
        self.meshes = meshes

    def __len__(self):
        return len(self.meshes)

    def __getitem__(self, index):
        corners = self.meshes[index]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)  # culprit
        return corners, normals


def run():
    faces = ds.GeneratorDataset(MeshFaces(np.ones((2, 5, 3, 3), np.float32)), ["corners", "normals"])
    return list(faces.create_tuple_iterator(num_epochs=1, output_numpy=True))
