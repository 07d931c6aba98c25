# case: kind=numeric target=2.10.0
"""A duplicate pair is at distance 0, where the root has no gradient."""
import mindspore as ms
from mindspore import Tensor, nn, ops

encoder = nn.Dense(4, 3)


def forward_fn(left, right, same):
    squared = ops.sum(ops.square(encoder(left) - encoder(right)), dim=1)
    distance = ops.sqrt(squared)  # culprit
    apart = ops.square(ops.relu(1.0 - distance))
    return ops.mean(same * squared + (1 - same) * apart)


grad_fn = ms.value_and_grad(forward_fn, None, encoder.trainable_params())


def run():
    return grad_fn(ops.ones((2, 4)), ops.ones((2, 4)), Tensor([1.0, 0.0]))
