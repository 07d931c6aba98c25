# case: kind=shape target=2.10.0
"""The loop counts tokens but slices attention heads."""
from mindspore import nn, ops


def head_peak(attention, head):
    return attention[:, head:head + 1].mean()  # culprit


class HeadUsage(nn.Cell):
    def __init__(self, heads=2, tokens=4):
        super().__init__()
        self.heads = heads
        self.tokens = tokens

    def construct(self, scores):
        attention = scores.reshape(-1, self.heads, self.tokens, self.tokens)
        return ops.stack([head_peak(attention, head) for head in range(attention.shape[2])])


def run():
    return HeadUsage()(ops.ones((2, 4, 4)))
