# case: kind=shape target=2.10.0
"""The logits are flattened to two axes, but softmax still asks for axis 2."""
from mindspore import nn, ops
from mindspore.ops import operations as P


class VocabularyHead(nn.Cell):
    def __init__(self, hidden=4, vocab=7):
        super().__init__()
        self.hidden = hidden
        self.output = nn.Dense(hidden, vocab)
        self.reshape = P.Reshape()
        self.log_softmax = P.LogSoftmax(axis=2)

    def construct(self, sequence):
        flat = self.reshape(sequence, (-1, self.hidden))
        return self.log_softmax(self.output(flat))  # culprit


def run():
    return VocabularyHead()(ops.ones((2, 3, 4)))
