"""Sums, products, quotients and powers."""

from __future__ import annotations

from functools import partial

from msgraphlint.domains.operation import Operation
from msgraphlint.libraries.declaring import declare
from msgraphlint.libraries.dtypes import floating, promoted, promoted_float, same_dtype
from msgraphlint.libraries.shapes import broadcast, same_shape

_binary = partial(declare, takes="x y|value", shape=broadcast, dtype=promoted)


def _power_dtype(call: Operation) -> str | None:
    return call.x.dtype if call.arguments["y"].number == 2 else promoted_float(call)


_binary(
    "add",
    mindspore="{Tensor,mint,numpy,ops}.add Tensor.add_ ops.{Add,TensorAdd,tensor_add}",
    elsewhere="add(x y out) method.add(x y alpha=1) add_v2",
)
_binary(
    "subtract",
    mindspore="{Tensor,mint,ops}.sub Tensor.sub_ {Tensor,numpy,ops}.subtract ops.{Sub,tensor_sub}",
    elsewhere="sub subtract(x y out)",
)
_binary(
    "multiply",
    mindspore="{Tensor,mint,ops}.mul Tensor.mul_ {Tensor,numpy,ops}.multiply ops.{Mul,tensor_mul}",
    elsewhere="mul multiply(x y out)",
)
_binary(
    "divide",
    mindspore="{Tensor,mint,ops}.div Tensor.div_ {Tensor,numpy,ops}.{divide,true_divide} ops.{Div,RealDiv,tensor_div}",
    elsewhere="div {divide,true_divide}(x y out) truediv realdiv",
    takes="x|dividend y|value|divisor rounding_mode",
    dtype=promoted_float,
    needs="nonzero-divisor",
)
_binary(
    "floor_divide",
    mindspore="{Tensor,mint,numpy,ops}.floor_divide Tensor.floor_divide_ "
    "ops.{FloorDiv,TruncateDiv,floor_div,floordiv,truncate_div}",
    elsewhere="floor_divide floor_div floordiv truncatediv",
    needs="nonzero-divisor",
)
_binary(
    "modulo",
    mindspore="{Tensor,mint,numpy,ops}.{fmod,remainder} Tensor.remainder_ ops.{FloorMod,Mod,floor_mod,floormod}",
    elsewhere="mod floormod remainder fmod",
    takes="x y|divisor",
    needs="nonzero-divisor",
)
_binary(
    "power",
    mindspore="{Tensor,mint,numpy,ops}.float_power {Tensor,mint,ops}.pow numpy.power ops.{Pow,pows}",
    elsewhere="pow power float_power builtins.pow",
    takes="x y|exponent|power",
    dtype=_power_dtype,
    needs="power",
)
declare(
    "negative",
    mindspore="{Tensor,ops}.neg {Tensor,numpy,ops}.negative ops.{Neg,neg_tensor}",
    elsewhere="neg negative",
    shape=same_shape,
    dtype=same_dtype,
)
declare(
    "reciprocal",
    mindspore="{Tensor,ops}.inv {Tensor,numpy,ops}.reciprocal ops.{Inv,Reciprocal}",
    elsewhere="reciprocal",
    shape=same_shape,
    dtype=floating,
    needs="nonzero",
)
declare(
    "matmul",
    mindspore="Tensor.{bmm,dot,inner,matmul,mm} mint.{bmm,dot,mm} nn.MatMul numpy.{dot,inner,matmul,tensordot} "
    "ops.{BatchMatMul,MatMul,bmm,dot,inner,matmul,mm,tensor_dot} ops.composite.matmul",
    elsewhere="matmul bmm mm dot inner tensordot(x y axes)",
    takes="x y|mat2|tensor2",
    harmless="transpose_a transpose_b transpose_x1 transpose_x2 axes dims",
    dtype=promoted,
)
_binary(
    "safe_arithmetic",
    mindspore="{Tensor,mint,numpy,ops}.logaddexp {Tensor,ops}.xdivy ops.{DivNoNan,MulNoNan,Xdivy}",
    elsewhere="div_no_nan divide_no_nan multiply_no_nan xdivy logaddexp",
    dtype=None,
    model="unknown",
)
declare(
    "xlogy",
    mindspore="{Tensor,mint,ops}.xlogy ops.Xlogy",
    elsewhere="xlogy(input other)",
    takes="factor|x|input x|y|other",
    only_if=lambda given: "factor" in given,
    needs="positive",
)
declare(
    "blend",
    mindspore="{Tensor,mint,numpy,ops}.{arctan,arctan2,diag,diff,outer,trace} {Tensor,mint,ops}.{atan,atan2} "
    "{Tensor,numpy,ops}.{cross,sinh,tan} {mint,ops}.einsum {mint.nn,nn}.PixelShuffle "
    "{nn,ops}.ResizeBilinear ops.{ResizeBilinearV2,ResizeNearestNeighbor,grid_sample,interpolate} "
    "ops.{AddN,Atan,Atan2,BiasAdd,Cross,Diag,Einsum,Sinh,Tan,Trace,addn,bias_add,det} "
    "{ops,ops.functional_overload}.pixel_shuffle",
    elsewhere="{*.add_n,*.einsum,*.outer,*.cross,*.diff,trace,*.diag,*.det,tan,sinh,atan,arctan,atan2,arctan2}(*x) "
    "numpy.{sort,append,cov,percentile,real,imag,rot90,delete,interp}(*x)",
    takes="x|image|operands|equation|inputs|v|vec2|other|x2|y|b|bias|grid|prepend|append|input_y",
    harmless="data_format size sizes scales scale_factor mode padding_mode align_corners half_pixel_centers axis dim "
    "n k interpolation_mode "
    "recompute_scale_factor coordinate_transformation_mode roi upscale_factor offset axis1 axis2 diagonal",
)
