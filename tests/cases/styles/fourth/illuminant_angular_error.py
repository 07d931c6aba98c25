# case: kind=numeric target=2.10.0
"""The cosine similarity of equal colours rounds past 1."""
import math

import numpy as np
import mindspore as ms
from mindspore import Tensor, ops


def angular_error(estimate, truth):
    agreement = ops.cosine_similarity(estimate, truth, dim=1)
    radians = agreement.arccos()  # culprit
    return radians * 180.0 / math.pi


def evaluate(batches):
    errors = [angular_error(estimate, truth) for estimate, truth in batches]
    return ops.cat(errors).mean()


def run():
    colours = Tensor(np.random.RandomState(0).rand(128, 3), ms.float32)
    return evaluate([(colours, colours)])
