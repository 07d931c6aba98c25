# case: kind=shape target=2.10.0
"""The inclusive draw ends at the last index, which is kept on the source."""
import random

import numpy as np
import mindspore.dataset as ds


class TripletSource:
    def __init__(self, faces):
        self.faces = faces
        self.last = len(faces) - 1

    def __len__(self):
        return len(self.faces)

    def __getitem__(self, index):
        other = random.randint(0, self.last)
        return self.faces[index], self.faces[other], np.int32(other == index)


def run():
    dataset = ds.GeneratorDataset(TripletSource(np.ones((2, 3, 3), np.float32)), ["anchor", "other", "same"])
    return list(dataset.repeat(20).create_tuple_iterator(num_epochs=1, output_numpy=True))
