"""Layers of a network. A parameter may be one of the constructor or one of the call."""

from __future__ import annotations

from functools import partial

from msgraphlint.domains.operation import Operation
from msgraphlint.domains.sequences import contents
from msgraphlint.domains.sizes import Linear, Shape
from msgraphlint.libraries.declaring import declare
from msgraphlint.libraries.dtypes import always, given_or, same_dtype
from msgraphlint.libraries.shapes import (
    Call,
    Lengths,
    NotKnown,
    integers_in,
    lengths_of,
    require,
    require_equal,
    same_shape,
    shape_of,
)

# The classes that the names of `activation` stand for.
ACTIVATIONS = {
    name.lower(): f"mindspore.nn.{name}"
    for name in (
        *("Softmax", "LogSoftmax", "ReLU", "ReLU6", "Tanh", "GELU", "ELU", "Sigmoid", "PReLU", "LeakyReLU"),
        *("HSwish", "HSigmoid", "LogSigmoid", "Softsign", "SeLU", "Mish", "SiLU"),
    )
} | {"fast_gelu": "mindspore.nn.FastGelu", "softplus": "mindspore.ops.Softplus"}
_STARTS = "weight_init bias_init has_bias use_bias kernel_initializer bias_initializer "


def _dtype_of_weights(layer: Operation) -> str | None:
    """Where input and weights differ, one of them is cast by code that we may not see."""
    weight = layer.arguments.get("weight")
    own = weight.dtype if weight else given_or(always("float32"))(layer)
    return own if own == layer.x.dtype else None


_signed = partial(
    declare,
    dtype=_dtype_of_weights,
    model="signed_layer",
    reaches=(-3.7, 3.7),
    origin="signed",
    description="a layer whose output has either sign",
)

_signed(
    "dense",
    mindspore="{nn,ops}.Dense nn.Linear ops.dense",
    elsewhere="torch.nn.functional.linear torch.nn.Linear(in_channels out_channels bias) "
    "tensorflow.Dense(out_channels activation) tensorflow.dense(x out_channels activation)",
    takes="x|inputs weight bias in_channels|in_features out_channels|out_features|units activation dtype",
    harmless=_STARTS,
    description="a linear layer",
)


@shape_of("mindspore.nn.Dense", "mindspore.nn.Linear", "torch.nn.Linear")
def _dense(layer: Call, x: Shape) -> Lengths:
    require(x.rank != 0)
    require_equal(x.length(-1), layer["in_channels"])
    return (*lengths_of(x)[:-1], layer["out_channels"])


_signed(
    "convolution",
    mindspore="{mint,ops}.conv2d {mint.nn,nn}.{Conv1d,Conv2d,Conv3d} ops.{Conv2D,Conv3D} "
    "{ops,ops.functional_overload}.{conv1d,conv3d}",
    elsewhere="*.{conv1d,conv2d,conv3d}(x weight bias stride padding dilation groups) "
    "torch.nn.{Conv1d,Conv2d,Conv3d}(in_channels out_channels kernel_size stride padding dilation groups bias) "
    "tensorflow.{Conv1D,Conv2D,Conv3D}(out_channels kernel_size stride padding)",
    takes="x|inputs weight bias in_channels out_channels|out_channel|filters kernel_size stride|strides pad_mode "
    "padding|pad dilation data_format activation dtype",
    harmless=_STARTS + "group groups padding_mode",
)


@shape_of("mindspore.nn.Conv2d")
def _conv2d(layer: Call, x: Shape) -> Lengths:
    batch, channels, *sides = _image(layer, x)
    require_equal(channels, layer["in_channels"])
    return _laid_out(layer, batch, layer["out_channels"], _slid(layer, sides))


def _image(layer: Call, x: Shape) -> tuple[Linear, ...]:
    """Batch, channels, height and width."""
    lengths = lengths_of(x, 4)
    return lengths if _is_channels_first(layer) else (lengths[0], lengths[3], *lengths[1:3])


def _laid_out(layer: Call, batch: Linear, channels: Linear, sides: Lengths) -> Lengths:
    return (batch, channels, *sides) if _is_channels_first(layer) else (batch, *sides, channels)


def _is_channels_first(layer: Call) -> bool:
    return bool(layer.constant("data_format", "NCHW") == "NCHW")


def _slid(layer: Call, sides: list[Linear]) -> Lengths:
    """The height and the width after a window has slid over them."""
    try:
        mode, strides = str(layer.constant("pad_mode")).lower(), _pair(layer, "stride")
        if mode == "same":
            return [(side + stride - 1) // stride for side, stride in zip(sides, strides, strict=True)]
        windows = zip(_pair(layer, "kernel_size"), _pair(layer, "dilation", 1), strict=True)
        spans = [dilation * (kernel - 1) + 1 for kernel, dilation in windows]
        margins = _margins(layer) if mode == "pad" else (0, 0)
        if mode not in ("pad", "valid") or layer.constant("ceil_mode", False):
            raise NotKnown
    except NotKnown:
        return None, None
    found = [(sides[at] + margins[at] - spans[at]) // strides[at] + 1 for at in (0, 1)]
    require(all(side.constant is None or side.constant > 0 for side in found))
    return found


def _pair(layer: Call, name: str, default: int | None = None) -> list[int]:
    found = layer.integers(name, default)
    require(len(found) in (1, 2) and min(found) > 0)
    return [found[0], found[-1]]


def _margins(layer: Call) -> tuple[int, int]:
    """What the padding adds to the height and to the width."""
    match layer.integers("padding", 0):
        case [top, bottom, left, right]:
            return top + bottom, left + right
        case [*each] if len(each) in (1, 2):
            return 2 * each[0], 2 * each[-1]
    raise NotKnown


_signed(
    "transposed_convolution",
    mindspore="mint.nn.ConvTranspose2d nn.{Conv1dTranspose,Conv2dTranspose,Conv3dTranspose} ops.conv_transpose2d",
    elsewhere="*.{conv_transpose2d,conv2d_transpose}(x weight *settings) ConvTranspose2d(*settings)",
    takes="x weight bias dtype",
    harmless=_STARTS + "settings in_channels out_channels kernel_size stride strides pad_mode padding output_padding "
    "dilation group groups padding_mode data_format output_size",
)
_signed(
    "normalization",
    mindspore="{mint.nn,nn}.{BatchNorm1d,BatchNorm2d,BatchNorm3d,GroupNorm,LayerNorm} "
    "{mint.nn.functional,ops}.batch_norm nn.InstanceNorm2d ops.{group_norm,layer_norm}",
    elsewhere="*.{batch_norm,layer_norm,group_norm}(x *settings) "
    "{BatchNorm1d,BatchNorm2d,BatchNorm3d,LayerNorm,GroupNorm,InstanceNorm2d}(*settings)",
    takes="x weight bias num_features data_format dtype",
    harmless="settings eps epsilon momentum affine elementwise_affine gamma_init beta_init moving_mean_init "
    "moving_var_init use_batch_statistics track_running_stats running_mean running_var training num_groups "
    "num_channels normalized_shape begin_norm_axis begin_params_axis",
    shape=same_shape,
)


@shape_of("mindspore.nn.BatchNorm2d")
def _batch_norm2d(layer: Call, x: Shape) -> Shape:
    require_equal(_image(layer, x)[1], layer["num_features"])
    return x


_WINDOW = "x kernel_size|ksize stride|strides pad_mode padding dilation ceil_mode data_format"
declare(
    "max_pool",
    mindspore="{mint.nn,nn}.MaxPool2d {mint.nn.functional,ops}.max_pool2d nn.{MaxPool1d,MaxPool3d} "
    "ops.{MaxPool,max_pool3d}",
    elsewhere="*.max_pool2d(x kernel_size stride padding) MaxPool2d(kernel_size stride padding)",
    takes=_WINDOW,
    dtype=same_dtype,
    model="layout",
)
declare(
    "average_pool",
    mindspore="{mint.nn,nn}.{AdaptiveAvgPool2d,AvgPool1d,AvgPool2d,AvgPool3d} "
    "{mint.nn.functional,ops}.{adaptive_avg_pool2d,avg_pool1d,avg_pool2d,avg_pool3d} "
    "ops.{AdaptiveAvgPool2D,AvgPool}",
    elsewhere="*.avg_pool2d(x kernel_size stride padding) AvgPool2d(kernel_size stride padding) "
    "*.adaptive_avg_pool2d(x output_size) AdaptiveAvgPool2d(output_size)",
    takes=_WINDOW,
    harmless="count_include_pad output_size",
    dtype=same_dtype,
)


@shape_of("mindspore.nn.MaxPool2d", "mindspore.nn.AvgPool2d", "mindspore.ops.MaxPool", "mindspore.ops.AvgPool")
def _pool2d(layer: Call, x: Shape) -> Lengths | None:
    if x.rank is None and layer.operation.callee.startswith("mindspore.nn."):
        # From 2.0 these layers also take one image without a batch.
        return None
    batch, channels, *sides = _image(layer, x)
    return _laid_out(layer, batch, channels, _slid(layer, sides))


declare("pad", mindspore="nn.Pad ops.Pad", takes="x paddings", harmless="mode", dtype=same_dtype, model="unknown")


@shape_of("mindspore.nn.Pad", "mindspore.ops.Pad")
def _pad(layer: Call, x: Shape) -> Lengths | None:
    margins = [integers_in(pair) for pair in contents(layer.arguments["paddings"]) or ()]
    if not margins:
        return None
    return [side + sum(pair) if pair else None for side, pair in zip(lengths_of(x, len(margins)), margins, strict=True)]


declare(
    "dropout",
    mindspore="{mint.nn,nn}.Dropout {mint.nn.functional,ops}.dropout",
    elsewhere="*.dropout(x p training) Dropout(p inplace)",
    harmless="p keep_prob rate training seed0 seed1 dtype",
    model="blend",
)
shape_of("mindspore.nn.Dropout", "mindspore.mint.nn.Dropout")(same_shape)
