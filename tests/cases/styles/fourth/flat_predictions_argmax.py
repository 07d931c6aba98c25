# case: kind=shape target=2.10.0
"""The callback flattens the scores and then asks for their second axis."""
import numpy as np
from mindspore import nn, ops
from mindspore.train import Callback


class PredictionLog(Callback):
    def __init__(self, network, probe):
        super().__init__()
        self.network = network
        self.probe = probe
        self.labels = []

    def on_train_epoch_end(self, run_context):
        scores = self.network(self.probe).asnumpy().ravel()
        self.labels.append(np.argmax(scores, axis=1))  # culprit


def run():
    log = PredictionLog(nn.Dense(3, 4), ops.ones((2, 3)))
    log.on_train_epoch_end(None)
    return log.labels
