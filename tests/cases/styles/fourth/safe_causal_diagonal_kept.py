# case: kind=numeric target=2.10.0
"""The causal mask leaves the diagonal, so no row is wholly minus infinity."""
import math

from mindspore import nn, ops


class CausalAttention(nn.Cell):
    def construct(self, query, key, value):
        length, width = query.shape
        scores = ops.matmul(query, key.T) / math.sqrt(width)
        future = ops.triu(ops.ones((length, length)), diagonal=1).bool()
        scores = scores.masked_fill(future, float("-inf"))
        return ops.matmul(ops.softmax(scores, axis=-1), value)


def run():
    single, several = ops.ones((1, 4)), ops.ones((3, 4))
    return CausalAttention()(single, single, single), CausalAttention()(several, several, several)
