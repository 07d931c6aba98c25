# case: kind=numeric target=2.10.0
"""A tempo factor of 2 plus a jitter of -2 to 2 can be 0."""
import numpy as np
import mindspore.dataset as ds

rng = np.random.default_rng(3)


def jitter_tempo(onsets, pitches, batch_info):
    stretched = []
    for times in onsets:
        tempo = 2 + rng.integers(-2, 3)
        stretched.append(np.divide(times, tempo).astype(np.float32))  # culprit
    return stretched, pitches


def run():
    notes = {"onset": np.ones((48, 5), np.float32), "pitch": np.full((48, 5), 60, np.int32)}
    songs = ds.NumpySlicesDataset(notes, shuffle=False)
    songs = songs.batch(4, per_batch_map=jitter_tempo, input_columns=["onset", "pitch"])
    return list(songs.create_tuple_iterator(num_epochs=1, output_numpy=True))
