# case: kind=shape target=2.10.0
"""Broadcasting against the centroids gives the residual a third axis."""
from mindspore import Parameter, mint, nn, ops


class NearestCode(nn.Cell):
    def __init__(self, codes=5, width=4):
        super().__init__()
        self.width = width
        self.codebook = Parameter(mint.ones((codes, width)))

    def construct(self, latents):
        flat = mint.reshape(latents, (-1, self.width))
        residual = flat[:, None] - self.codebook
        return ops.argmin(mint.sum(residual * residual, dim=2), axis=1)


def run():
    return NearestCode()(mint.ones((2, 3, 4)))
