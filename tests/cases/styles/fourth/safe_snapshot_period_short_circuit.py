# case: kind=numeric target=2.10.0
"""A drawn period of 0 switches snapshots off before the remainder is taken."""
import random

import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class RandomSnapshots(Callback):
    def __init__(self, longest=2):
        super().__init__()
        self.longest = longest
        self.steps = []

    def on_train_step_end(self, run_context):
        step = run_context.original_args().cur_step_num
        period = random.randint(0, self.longest)
        if period and step % period == 0:
            self.steps.append(step)


def run():
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    snapshots = RandomSnapshots()
    model.train(15, data.batch(2), callbacks=[snapshots], dataset_sink_mode=False)
    return snapshots.steps
