# case: kind=shape target=2.10.0
"""The default border of 0 crops the whole image away."""
import numpy as np
from mindspore import nn, ops


def shaved_error(restored, reference, border=0):
    difference = restored.asnumpy() - reference.asnumpy()
    difference = difference[..., border:-border, border:-border]
    return np.mean(difference ** 2)  # culprit


def validate(network, pairs):
    return [shaved_error(network(low), high) for low, high in pairs]


def run():
    return validate(nn.Identity(), [(ops.ones((1, 3, 6, 6)), ops.zeros((1, 3, 6, 6)))])
