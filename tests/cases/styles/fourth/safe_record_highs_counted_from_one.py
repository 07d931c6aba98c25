# case: kind=shape target=2.10.0
"""enumerate starts at 1, so each prefix holds the current day."""
import numpy as np
import mindspore.dataset as ds


def below_record(temperatures):
    gaps = []
    for days, reading in enumerate(temperatures, start=1):
        gaps.append(np.max(temperatures[:days]) - reading)
    return np.array(gaps, np.float32)


def run():
    stations = ds.NumpySlicesDataset(np.ones((2, 5), np.float32), ["temperature"])
    stations = stations.map(below_record, ["temperature"])
    return list(stations.create_tuple_iterator(num_epochs=1, output_numpy=True))
