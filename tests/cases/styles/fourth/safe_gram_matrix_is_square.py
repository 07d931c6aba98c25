# case: kind=shape target=2.10.0
"""The similarity matrix is square, so its rows can count its columns."""
from mindspore import mint, nn, ops


class ColumnAffinity(nn.Cell):
    def __init__(self, width=4):
        super().__init__()
        self.encoder = mint.nn.Linear(width, 2)

    def construct(self, samples):
        codes = self.encoder(samples)
        similarity = mint.matmul(codes, codes.T)
        columns = [mint.mean(similarity[:, j:j + 1]) for j in range(similarity.shape[0])]
        return ops.stack(columns)


def run():
    return ColumnAffinity()(mint.ones((5, 4))), ColumnAffinity()(mint.ones((1, 4)))
