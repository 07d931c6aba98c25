# case: kind=numeric target=2.10.0
"""Every class is counted once more before the reciprocal."""
import numpy as np
import mindspore as ms
from mindspore import Tensor, nn, ops

NUM_CLASSES = 5
labels = np.array([0, 0, 1, 4, 4, 4])

frequency = np.bincount(labels, minlength=NUM_CLASSES) + 1
weights = np.reciprocal(frequency.astype(np.float32))
log_prior = np.log(frequency).astype(np.float32)

criterion = nn.CrossEntropyLoss(weight=Tensor(weights), reduction="sum")


def run():
    return criterion(ops.ones((1, NUM_CLASSES)) + Tensor(log_prior), Tensor([2], ms.int32))
