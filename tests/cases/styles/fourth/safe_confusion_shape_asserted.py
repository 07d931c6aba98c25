# case: kind=shape target=2.10.0
"""The two axes are asserted to have the same length."""
from mindspore import Tensor


def missed_per_class(confusion):
    rows, columns = confusion.shape
    assert rows == columns, "the confusion matrix must be square"
    missed = []
    for label in range(rows):
        missed.append(confusion[:, label].sum() - confusion[label, label])
    return missed


def run():
    confusion = Tensor([[5, 1, 0], [2, 7, 1], [0, 0, 4]])
    return missed_per_class(confusion.asnumpy())
