# case: kind=numeric target=2.10.0
"""The span of the activation map is clamped from below."""
from mindspore import mint, nn


class ActivationMap(nn.Cell):
    def __init__(self, channels=3, min_span=1e-6):
        super().__init__()
        self.classifier = nn.Conv2d(channels, 1, 1)
        self.min_span = min_span

    def construct(self, features):
        heat = mint.nn.functional.relu(self.classifier(features))
        floor = mint.min(heat)
        span = mint.clamp(mint.max(heat) - floor, min=self.min_span)
        return mint.div(heat - floor, span)


def run():
    return ActivationMap()(mint.zeros((1, 3, 4, 4)))
