# case: kind=numeric target=2.10.0
"""A class that is in neither map has an empty union."""
import numpy as np
from mindspore import nn, ops
from mindspore.train import Callback


class JaccardMonitor(Callback):
    def __init__(self, network, batches, num_classes=3):
        super().__init__()
        self.network = network
        self.batches = batches
        self.num_classes = num_classes
        self.scores = []

    def on_train_epoch_end(self, run_context):
        for image, truth in self.batches:
            predicted = self.network(image).asnumpy().argmax(1)
            for label in range(self.num_classes):
                both = np.logical_and(predicted == label, truth == label)
                either = np.logical_or(predicted == label, truth == label)
                self.scores.append(both.sum() / either.sum())  # culprit


def run():
    monitor = JaccardMonitor(nn.Identity(), [(ops.ones((1, 3, 2, 2)), np.zeros((1, 2, 2)))])
    monitor.on_train_epoch_end(None)
    return monitor.scores
