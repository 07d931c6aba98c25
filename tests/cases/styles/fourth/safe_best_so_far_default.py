# case: kind=shape target=2.10.0
"""min has a default for the empty prefix."""
import math

import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class Improvements(Callback):
    def __init__(self):
        super().__init__()
        self.losses = []
        self.improved = []

    def on_train_epoch_end(self, run_context):
        self.losses.append(float(run_context.original_args().net_outputs))

    def on_train_end(self, run_context):
        for epoch, loss in enumerate(self.losses):
            if loss < min(self.losses[:epoch], default=math.inf):
                self.improved.append(epoch)


def run():
    improvements = Improvements()
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    model.train(2, data.batch(2), callbacks=[improvements], dataset_sink_mode=False)
    return improvements.improved
