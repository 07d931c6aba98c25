# case: kind=shape target=2.10.0
"""The number of frames is read before the transpose and then bounds the bands."""
import numpy as np
import mindspore.dataset as ds


def band_peaks(spectrogram):
    frames = spectrogram.shape[0]
    bands = spectrogram.T
    peaks = np.empty(frames, np.float32)
    for band in range(frames):
        peaks[band] = bands[band:band + 1].max()  # culprit
    return peaks


def run():
    dataset = ds.NumpySlicesDataset(np.ones((2, 6, 4), np.float32), ["spectrogram"])
    dataset = dataset.map(band_peaks, "spectrogram")
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
