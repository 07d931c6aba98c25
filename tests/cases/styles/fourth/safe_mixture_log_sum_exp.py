# case: kind=numeric target=2.10.0
"""The largest component is taken out before the exponentials are summed."""
import mindspore as ms
import mindspore.numpy as np
from mindspore import Tensor, nn


def log_sum_exp(values):
    top = np.amax(values, axis=-1, keepdims=True)
    return top + np.log(np.sum(np.exp(values - top), axis=-1, keepdims=True))


class MixtureLikelihood(nn.Cell):
    def construct(self, logits, means, target):
        log_weights = logits - log_sum_exp(logits)
        log_density = -0.5 * np.square(target - means)
        return -np.mean(log_sum_exp(log_weights + log_density))


def run():
    return ms.value_and_grad(MixtureLikelihood())(Tensor([[300.0, -300.0]]), Tensor([[90.0, -90.0]]), Tensor([[0.0]]))
