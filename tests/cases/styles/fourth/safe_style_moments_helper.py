# case: kind=numeric target=2.10.0
"""The helper that returns the deviation puts an epsilon under the root."""
import mindspore as ms
import mindspore.numpy as mnp
from mindspore import nn


def channel_moments(features, eps=1e-5):
    mean = mnp.mean(features, axis=(2, 3), keepdims=True)
    variance = mnp.mean(mnp.square(features - mean), axis=(2, 3), keepdims=True)
    return mean, mnp.sqrt(variance + eps)


class StyleTransfer(nn.Cell):
    def construct(self, content, style):
        content_mean, content_std = channel_moments(content)
        style_mean, style_std = channel_moments(style)
        return (content - content_mean) / content_std * style_std + style_mean


def run():
    return ms.value_and_grad(StyleTransfer())(mnp.ones((1, 2, 3, 3)), mnp.zeros((1, 2, 3, 3)))
