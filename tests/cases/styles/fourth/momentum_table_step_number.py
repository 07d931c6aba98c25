# case: kind=shape target=2.10.0
"""Step numbers start at 1, so the last step reads past the table."""
import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class MomentumSchedule(Callback):
    def __init__(self):
        super().__init__()
        self.applied = []

    def on_train_begin(self, run_context):
        params = run_context.original_args()
        self.table = np.linspace(0.99, 1.0, params.epoch_num * params.batch_num)

    def on_train_step_end(self, run_context):
        params = run_context.original_args()
        self.applied.append(self.table[params.cur_step_num])  # culprit


def run():
    schedule = MomentumSchedule()
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    model.train(2, data.batch(2), callbacks=[schedule], dataset_sink_mode=False)
    return schedule.applied
