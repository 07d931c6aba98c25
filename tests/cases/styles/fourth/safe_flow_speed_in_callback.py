# case: kind=numeric target=2.10.0
"""The root of a sum of squares is taken in NumPy, where no gradient flows."""
import numpy as np
from mindspore import nn, ops
from mindspore.train import Callback


class EndpointError(Callback):
    def __init__(self, network, samples):
        super().__init__()
        self.network = network
        self.samples = samples
        self.history = []

    def on_train_epoch_end(self, run_context):
        for frames, flow in self.samples:
            residual = self.network(frames).asnumpy() - flow
            error = np.sqrt(residual[:, 0] ** 2 + residual[:, 1] ** 2)
            self.history.append(error.mean())


def run():
    monitor = EndpointError(nn.Identity(), [(ops.ones((1, 2, 3, 3)), np.ones((1, 2, 3, 3)))])
    monitor.on_train_epoch_end(None)
    return monitor.history
