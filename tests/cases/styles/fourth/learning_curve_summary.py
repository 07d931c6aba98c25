# case: kind=shape target=2.10.0
"""The report asks for the best loss before epoch 0."""
import numpy as np
import mindspore.dataset as ds
from mindspore import nn
from mindspore.train import Callback, Model


class CurveSummary(Callback):
    def __init__(self):
        super().__init__()
        self.losses = []
        self.records = []

    def on_train_epoch_end(self, run_context):
        self.losses.append(float(run_context.original_args().net_outputs))

    def on_train_end(self, run_context):
        for epoch in range(len(self.losses)):
            if self.losses[epoch] < min(self.losses[:epoch]):  # culprit
                self.records.append(epoch)


def run():
    summary = CurveSummary()
    net = nn.Dense(3, 1)
    model = Model(net, nn.MSELoss(), nn.SGD(net.trainable_params(), 0.01))
    data = ds.NumpySlicesDataset((np.ones((4, 3), np.float32), np.ones((4, 1), np.float32)), ["x", "y"])
    model.train(2, data.batch(2), callbacks=[summary], dataset_sink_mode=False)
    return summary.records
