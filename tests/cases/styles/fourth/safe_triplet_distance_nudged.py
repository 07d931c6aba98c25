# case: kind=numeric target=2.10.0
"""Squared distances are clamped above 0, so the root has a gradient on the diagonal."""
import mindspore as ms
from mindspore import nn, ops

projection = nn.Dense(4, 3)


def distance_matrix(embeddings):
    squares = embeddings.square().sum(axis=1, keepdims=True)
    squared = squares + squares.T - 2 * embeddings @ embeddings.T
    return squared.clamp(min=1e-12).sqrt()


def forward_fn(images, same):
    distances = distance_matrix(projection(images))
    return (distances * same + ops.relu(0.3 - distances) * (1 - same)).mean()


def run():
    grad_fn = ms.value_and_grad(forward_fn, None, projection.trainable_params())
    return grad_fn(ops.ones((2, 4)), ops.eye(2, 2, ms.float32))
