# case: kind=shape target=2.10.0
"""A padding of 0 becomes None, which keeps the whole axis."""
from mindspore import nn, ops


def padded_response(network, image, multiple=4):
    extra = -image.shape[-1] % multiple
    padded = ops.pad(image, (0, extra))
    response = padded + network(padded)
    return response[..., :-extra or None].mean()


def run():
    network = nn.ReLU()
    aligned, ragged = ops.ones((1, 2, 8)), ops.ones((1, 2, 5))
    return padded_response(network, aligned), padded_response(network, ragged)
