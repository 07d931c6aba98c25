# case: kind=shape target=2.10.0
"""The random cut can be 0, which leaves no frame to pool."""
import numpy as np
import mindspore.dataset as ds


class PartialUtterances:
    def __init__(self, utterances):
        self.utterances = utterances

    def __len__(self):
        return len(self.utterances)

    def __getitem__(self, index):
        frames = self.utterances[index]
        cut = np.random.randint(0, len(frames))
        return frames[:cut].mean(axis=0)  # culprit


def run():
    dataset = ds.GeneratorDataset(PartialUtterances(np.ones((40, 3, 2), np.float32)), ["summary"])
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
