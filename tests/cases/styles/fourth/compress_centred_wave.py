# case: kind=numeric target=2.10.0
"""A centred waveform has negative samples, which are raised to the power 0.3."""
import numpy as np
import mindspore.dataset as ds


def compressed_clips(recordings, exponent=0.3):
    for label, wave in enumerate(recordings):
        wave = wave - wave.mean()
        wave = np.power(wave, exponent)  # culprit
        yield wave.astype(np.float32), np.int32(label)


def run():
    recordings = [np.array([0.1, 0.5, 0.9]), np.array([0.3, 0.2, 0.8])]
    dataset = ds.GeneratorDataset(lambda: compressed_clips(recordings), ["wave", "label"], shuffle=False)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
