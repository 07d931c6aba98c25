# case: kind=numeric target=2.10.0
"""The caller floors the energies before the helper takes their log."""
import numpy as np
import mindspore.dataset as ds


def to_decibels(energy):
    return 10.0 * np.log10(energy)


class LogSpectrum:
    def __init__(self, floor=1e-10):
        self.floor = floor

    def __call__(self, wave):
        energy = np.abs(np.fft.rfft(wave)) ** 2
        return to_decibels(np.maximum(energy, self.floor)).astype(np.float32)


def run():
    clips = ds.NumpySlicesDataset(np.zeros((2, 32), np.float32), ["audio"]).map(LogSpectrum(), "audio")
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
