# case: kind=numeric target=2.10.0
"""Deviations of 0 are overwritten with 1 before the table is scaled."""
import numpy as np
import mindspore.dataset as ds


class SensorTable:
    def __init__(self, readings):
        centre = readings.mean(axis=0)
        scale = readings.std(axis=0)
        scale[scale == 0] = 1.0
        self.rows = (readings - centre) / scale

    def __getitem__(self, index):
        return self.rows[index]

    def __len__(self):
        return len(self.rows)


def run():
    table = SensorTable(np.array([[1.0, 5.0], [2.0, 5.0], [4.0, 5.0]], np.float32))
    return list(ds.GeneratorDataset(table, ["row"]).create_tuple_iterator(num_epochs=1, output_numpy=True))
