# case: kind=shape target=2.10.0
"""A quiet clip has no sample above the threshold to start from."""
import numpy as np
import mindspore.dataset as ds


def strip_leading_silence(wave, threshold=0.05):
    loud = np.where(np.abs(wave) > threshold)[0]
    start = loud[0]  # culprit
    return wave[start:]


def run():
    clips = ds.NumpySlicesDataset(np.zeros((2, 16), np.float32), ["wave"])
    clips = clips.map(strip_leading_silence, ["wave"])
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
