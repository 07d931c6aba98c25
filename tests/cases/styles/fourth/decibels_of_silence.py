# case: kind=numeric target=2.10.0
"""A silent frame has no power, so its level in decibels is minus infinity."""
import numpy as np
import mindspore.dataset as ds

FRAME = 16


def spectrogram(wave):
    frames = wave.reshape(-1, FRAME) * np.hanning(FRAME)
    power = np.abs(np.fft.rfft(frames, axis=-1)) ** 2
    decibels = 10.0 * np.log10(power)  # culprit
    return decibels.astype(np.float32)


def run():
    clips = ds.NumpySlicesDataset(np.zeros((2, 64), np.float32), ["audio"], shuffle=False)
    clips = clips.map(operations=spectrogram, input_columns=["audio"])
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
