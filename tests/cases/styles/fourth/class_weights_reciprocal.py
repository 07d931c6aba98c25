# case: kind=numeric target=2.10.0
"""A class with no sample gets an infinite weight."""
import numpy as np
import mindspore as ms
from mindspore import Tensor, nn

NUM_CLASSES = 4
train_labels = np.array([0, 0, 1, 3, 3, 3])

counts = np.bincount(train_labels, minlength=NUM_CLASSES).astype(np.float32)
class_weights = np.reciprocal(counts)  # culprit

criterion = nn.CrossEntropyLoss(weight=Tensor(class_weights))


def run():
    logits = Tensor([[0.1, 0.2, 0.3, 0.4]])
    return criterion(logits, Tensor([2], ms.int32))
