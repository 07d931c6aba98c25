# case: kind=shape target=2.10.0
"""The one-based epoch number is lowered by 1 before it indexes."""
import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class LossByEpoch(Callback):
    def on_train_begin(self, run_context):
        self.losses = np.zeros(run_context.original_args().epoch_num)

    def on_train_epoch_end(self, run_context):
        cb_params = run_context.original_args()
        slot = cb_params.cur_epoch_num
        slot -= 1
        self.losses[slot] = float(cb_params.net_outputs)


def run():
    record = LossByEpoch()
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    model.train(3, data.batch(2), callbacks=[record], dataset_sink_mode=False)
    return record.losses
