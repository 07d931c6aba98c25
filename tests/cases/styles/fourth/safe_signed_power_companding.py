# case: kind=numeric target=2.10.0
"""The power is taken of the magnitude, and the sign is put back."""
import numpy as np
import mindspore.dataset as ds


def companded(recordings, exponent=0.3):
    for speaker, wave in enumerate(recordings):
        centred = wave - wave.mean()
        magnitude = np.abs(centred) ** exponent
        yield (np.sign(centred) * magnitude).astype(np.float32), np.int32(speaker)


def run():
    recordings = [np.array([0.1, 0.5, 0.9]), np.zeros(3)]
    dataset = ds.GeneratorDataset(lambda: companded(recordings), ["wave", "speaker"], shuffle=False)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
