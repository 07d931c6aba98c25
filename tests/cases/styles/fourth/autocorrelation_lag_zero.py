# case: kind=shape target=2.10.0
"""At lag 0 the leading slice is empty."""
from mindspore import mint, nn, ops


class LagFeatures(nn.Cell):
    def __init__(self, lags=(0, 1, 2)):
        super().__init__()
        self.lags = lags

    def construct(self, series):
        features = []
        for lag in self.lags:
            leading = mint.mean(series[:, :-lag], dim=1)  # culprit
            trailing = mint.mean(series[:, lag:], dim=1)
            features.append(leading * trailing)
        return ops.stack(features, axis=1)


def run():
    return LagFeatures()(mint.ones((2, 6)))
