# case: kind=numeric target=2.10.0
"""The squared epsilon is under the root and is still above 0 in float32."""
import mindspore as ms
from mindspore import mint, nn


class PyramidCharbonnier(nn.Cell):
    def __init__(self, eps=1e-3):
        super().__init__()
        self.eps = eps

    def construct(self, outputs, targets):
        total = 0.0
        for level, (output, target) in enumerate(zip(outputs, targets), start=1):
            diff = output - target
            total = total + mint.sqrt(diff * diff + self.eps * self.eps).mean() / level
        return total


def run():
    image = mint.ones((1, 2, 2))
    return ms.value_and_grad(lambda x: PyramidCharbonnier()([x, x], [image, image]))(image)
