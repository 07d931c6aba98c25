# case: kind=shape target=2.10.0
"""The step number is capped at the last entry of the table."""
import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class DecayWarmup(Callback):
    def __init__(self, warmup_steps=3):
        super().__init__()
        self.table = np.linspace(0.9, 0.999, warmup_steps + 1)
        self.applied = []

    def on_train_step_end(self, run_context):
        step = run_context.original_args().cur_step_num
        self.applied.append(self.table[min(step, len(self.table) - 1)])


def run():
    warmup = DecayWarmup()
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    model.train(4, data.batch(2), callbacks=[warmup], dataset_sink_mode=False)
    return warmup.applied
