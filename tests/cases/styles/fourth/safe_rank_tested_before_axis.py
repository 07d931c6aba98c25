# case: kind=shape target=2.10.0
"""A flat score vector gets a batch axis before axis 1 is used."""
import numpy as np
from mindspore import nn, ops
from mindspore.train import Callback


class LabelLog(Callback):
    def __init__(self, network, probe):
        super().__init__()
        self.network = network
        self.probe = probe
        self.labels = []

    def on_train_epoch_end(self, run_context):
        scores = self.network(self.probe).asnumpy().squeeze()
        while scores.ndim < 2:
            scores = scores[np.newaxis]
        self.labels.append(np.argmax(scores, axis=1))


def run():
    log = LabelLog(nn.Dense(3, 4), ops.ones((1, 3)))
    log.on_train_epoch_end(None)
    return log.labels
