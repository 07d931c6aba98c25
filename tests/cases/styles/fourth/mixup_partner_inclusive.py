# case: kind=shape target=2.10.0
"""random.randint includes the length, which is no index."""
import random

import numpy as np
import mindspore.dataset as ds


class MixupSource:
    def __init__(self, images, labels):
        self.images = images
        self.labels = labels

    def __len__(self):
        return len(self.images)

    def __getitem__(self, index):
        partner = random.randint(0, len(self.images))
        share = random.betavariate(0.4, 0.4)
        image = share * self.images[index] + (1 - share) * self.images[partner]  # culprit
        return image, self.labels[index], share


def run():
    source = MixupSource(np.ones((2, 3, 3), np.float32), np.arange(2))
    dataset = ds.GeneratorDataset(source, ["image", "label", "share"]).repeat(20)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
