# case: kind=shape target=2.10.0
"""The lags start at 1 and stay below the length of the series."""
from mindspore import mint, nn, ops


class Variogram(nn.Cell):
    def __init__(self, max_lag=4):
        super().__init__()
        self.max_lag = max_lag

    def construct(self, series):
        length = series.shape[1]
        roughness = ops.zeros_like(series[:, 0])
        for lag in range(1, min(self.max_lag + 1, length)):
            roughness += mint.mean(mint.square(series[:, lag:] - series[:, :-lag]), dim=1)
        return roughness


def run():
    return [Variogram()(mint.ones((2, length))) for length in (1, 2, 8)]
