# case: kind=shape target=2.10.0
"""A clip with no loud sample is returned before the indices are read."""
import numpy as np
import mindspore.dataset as ds


def trim_silence(wave, threshold=0.05):
    loud = np.flatnonzero(np.abs(wave) > threshold)
    if not len(loud):
        return wave
    return wave[loud[0]:loud[-1] + 1]


def run():
    waves = np.array([[0.0, 0.0, 0.0, 0.0], [0.0, 0.4, 0.2, 0.0]], np.float32)
    clips = ds.NumpySlicesDataset(waves, ["wave"]).map(trim_silence, ["wave"])
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
