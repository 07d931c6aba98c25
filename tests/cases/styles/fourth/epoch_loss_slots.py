# case: kind=shape target=2.10.0
"""Epoch numbers start at 1, so the last epoch has no slot."""
import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class EpochLosses(Callback):
    def __init__(self, epochs):
        super().__init__()
        self.losses = [0.0] * epochs

    def on_train_epoch_end(self, run_context):
        cb_params = run_context.original_args()
        epoch = cb_params.cur_epoch_num
        self.losses[epoch] = float(cb_params.net_outputs)  # culprit


def run():
    record = EpochLosses(3)
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    model.train(3, data.batch(2), callbacks=[record], dataset_sink_mode=False)
    return record.losses
