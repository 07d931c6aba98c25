# case: kind=numeric target=2.10.0
"""A callback redraws its sampling interval each epoch and can draw 0."""
import random

import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class SpotCheck(Callback):
    def __init__(self, longest=2):
        super().__init__()
        self.longest = longest
        self.samples = []

    def on_train_epoch_begin(self, run_context):
        self.interval = random.randint(0, self.longest)

    def on_train_step_end(self, run_context):
        params = run_context.original_args()
        if params.cur_step_num % self.interval == 0:  # culprit
            self.samples.append(float(params.net_outputs))


def run():
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    check = SpotCheck()
    model.train(20, data.batch(2), callbacks=[check], dataset_sink_mode=False)
    return check.samples
