# case: kind=numeric target=2.10.0
"""At a stationary point the gradient norm that scales the step is 0."""
import mindspore as ms
from mindspore import nn, ops


def global_norm(tensors):
    return ops.norm(ops.cat([tensor.flatten() for tensor in tensors]))


class AscentStep(nn.Cell):
    def __init__(self, network, rho=0.05):
        super().__init__()
        self.rho = rho
        self.grad_fn = ms.grad(network, None, network.trainable_params())

    def construct(self, x):
        grads = self.grad_fn(x)
        scale = self.rho / global_norm(grads)  # culprit
        return [grad * scale for grad in grads]


def run():
    return AscentStep(nn.Dense(3, 1, has_bias=False))(ops.zeros((2, 3)))
