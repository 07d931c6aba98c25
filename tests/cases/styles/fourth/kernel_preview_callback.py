# case: kind=numeric target=2.10.0
"""Kernels that are still constant have no range to stretch over."""
import numpy as np
from mindspore import nn
from mindspore.train import Callback


class KernelPreview(Callback):
    def __init__(self, network):
        super().__init__()
        self.network = network
        self.images = {}

    def on_train_begin(self, run_context):
        for name, parameter in self.network.parameters_and_names():
            values = parameter.asnumpy()
            shifted = values - values.min()
            self.images[name] = 255 * shifted / np.ptp(values)  # culprit


def run():
    preview = KernelPreview(nn.Conv2d(1, 2, 3, weight_init="zeros"))
    preview.on_train_begin(None)
    return list(preview.images.values())
