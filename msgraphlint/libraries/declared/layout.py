"""Operators that move, repeat or pick elements, and leave their values as they are."""

from __future__ import annotations

import math
from functools import partial

from msgraphlint.domains.operation import Operation
from msgraphlint.domains.sequences import any_element, contents
from msgraphlint.domains.sizes import Linear, Shape
from msgraphlint.domains.value import SEQUENCE_KINDS, Kind
from msgraphlint.libraries.declaring import declare
from msgraphlint.libraries.dtypes import same_dtype
from msgraphlint.libraries.shapes import Call, Lengths, lengths_of, position, require, shape_of

_MATRIX_MAKERS = ("mat", "matrix", "asmatrix", "sparse", "todense")
_layout = partial(declare, dtype=same_dtype, model="layout")


def given_shape(call: Call, x: Shape) -> Shape | Lengths | None:
    """What the parameter `shape` asks for."""
    given = call.arguments.get("shape")
    if given is None or (given.shape and given.kind is Kind.TUPLE):
        return given.shape if given else None
    lengths = contents(given) if given.kind in SEQUENCE_KINDS else [given] if given.kind is Kind.NUMBER else None
    return None if lengths is None else [None if length.range.high < 0 else length.linear for length in lengths]


_layout(
    "reshape",
    mindspore="{Tensor,mint,numpy,ops}.reshape Tensor.view ops.Reshape",
    elsewhere="*.reshape(x shape) method.{reshape,view}(x *shape)",
    takes="x shape|newshape|new_shape|input_shape",
    only_if=lambda given: "shape" in given and given["shape"].kind is not Kind.DTYPE,
    shape=given_shape,
)


def _flattened(call: Call, x: Shape, first: int = 0) -> Lengths | None:
    operation = call.operation
    if operation.kind is Kind.ARRAY and operation.place.module.words.mentions(*_MATRIX_MAKERS):
        # A `np.matrix` keeps its two axes.
        return None
    start, end = call.integer("start", first), call.integer("end", -1)
    if not x.lengths:
        return [*map(x.length, range(start)), None] if start in (0, 1) and end == -1 else None
    start, end = position(start, len(x.lengths)), position(end, len(x.lengths))
    require(start <= end)
    joined = math.prod(x.lengths[start + 1 : end + 1], start=x.lengths[start])
    return (*x.lengths[:start], joined, *x.lengths[end + 1 :])


_layout(
    "flatten",
    mindspore="{Tensor,mint,mint.nn.functional,ops}.flatten {Tensor,numpy,ops}.ravel {mint.nn,nn,ops}.Flatten",
    elsewhere="ravel(x) torch.flatten method.flatten torch.nn.Flatten(start=1 end)",
    takes="x start|start_dim end|end_dim",
    shape=_flattened,
)


@shape_of("mindspore.nn.Flatten", "mindspore.ops.Flatten", "mindspore.ops.flatten")
def _flattened_batch(call: Call, x: Shape) -> Lengths | None:
    """These kept the first axis before they had `start_dim`."""
    return _flattened(call, x, first=1)


def _squeezed(call: Call, x: Shape) -> Lengths | None:
    lengths = lengths_of(x)
    axes = {position(axis, len(lengths)) for axis in call.integers("axes")} if "axes" in call.arguments else set()
    if any(lengths[axis].constant is None for axis in axes or range(len(lengths))):
        return None
    return [length for at, length in enumerate(lengths) if length.constant != 1 or (axes and at not in axes)]


_layout(
    "squeeze",
    mindspore="{Tensor,mint,numpy,ops}.squeeze ops.Squeeze",
    elsewhere="squeeze",
    takes="x axes|axis|dim",
    shape=_squeezed,
)


def _expanded(call: Call, x: Shape) -> Lengths:
    lengths = lengths_of(x)
    at = position(call.integer("new_axis"), len(lengths) + 1)
    return (*lengths[:at], Linear(1), *lengths[at:])


_layout(
    "expand_dims",
    mindspore="{Tensor,numpy,ops}.expand_dims {Tensor,mint,ops}.unsqueeze ops.ExpandDims",
    elsewhere="expand_dims unsqueeze",
    takes="x new_axis|axis|dim",
    shape=_expanded,
)


def _permuted(call: Call, x: Shape) -> Lengths | None:
    axes = call.integers("axes")
    if len(axes) <= 2 and not (axes == [1, 0] and x.rank == 2):
        # A method with two axes swaps them on some releases.
        return None
    order = [position(axis, len(axes)) for axis in axes]
    require(len(set(order)) == len(order))
    return [lengths_of(x, len(order))[axis] for axis in order]


_layout(
    "transpose",
    mindspore="{Tensor,mint,ops}.permute {Tensor,numpy,ops}.transpose ops.Transpose",
    elsewhere="{numpy,tensorflow}.transpose torch.permute method.{transpose,permute}(x *axes)",
    takes="x axes|axis|dims|perm|input_perm|dim0|dim1",
    shape=_permuted,
)


def _swapped(call: Call, x: Shape) -> Lengths:
    lengths, axes = list(lengths_of(x)), call.integers("axes")
    require(len(axes) == 2)
    one, other = (position(axis, len(lengths)) for axis in axes)
    lengths[one], lengths[other] = lengths[other], lengths[one]
    return lengths


_layout(
    "swapaxes",
    mindspore="{Tensor,mint,numpy,ops}.swapaxes {Tensor,ops}.swapdims mint.transpose",
    elsewhere="{swapaxes,swapdims,torch.transpose}(x *axes)",
    takes="x axes|axis0|axis1|axis2|dim0|dim1",
    shape=_swapped,
)
_layout(
    "flip",
    mindspore="{Tensor,numpy,ops}.{flip,moveaxis,roll} {nn,ops}.Roll ops.ReverseV2",
    elsewhere="{flip,roll,moveaxis,flipud,fliplr}(x *axes)",
    takes="x|m",
    harmless="axes axis dims shift shifts source destination",
)
_layout(
    "repeat",
    mindspore="{Tensor,numpy}.repeat {Tensor,mint,ops}.repeat_interleave {Tensor,numpy,ops}.tile "
    "ops.{Tile,repeat_elements}",
    elsewhere="{tile,repeat,repeat_interleave}(x *repeats)",
    takes="x|A",
    harmless="repeats reps rep multiples dims axis dim output_size",
)
_layout(
    "broadcast_to",
    mindspore="{Tensor,mint,numpy,ops}.broadcast_to {Tensor,ops}.{expand,expand_as,view_as} ops.{BroadcastTo,Expand}",
    elsewhere="{broadcast_to,expand,expand_as,view_as}(x *shape)",
    takes="x|array",
    harmless="shape size other",
)
_layout(
    "slice",
    mindspore="{Tensor,numpy,ops}.diagonal {Tensor,mint,ops}.narrow {Tensor,mint}.select "
    "ops.{Slice,StridedSlice,slice,strided_slice}",
    elsewhere="{*.slice,*.strided_slice,narrow,diagonal,torch.select,method.select}(x *bounds)",
    takes="x|inputs",
    harmless="bounds begin end size strides axis dim index start length offset axis1 axis2 dim1 dim2 begin_mask "
    "end_mask "
    "ellipsis_mask new_axis_mask shrink_axis_mask",
)
_layout(
    "gather",
    mindspore="{Tensor,mint,ops}.{gather,index_select} {Tensor,ops}.{gather_elements,gather_nd} "
    "{Tensor,numpy,ops}.take numpy.take_along_axis ops.{Gather,GatherD,GatherNd,gather_d}",
    elsewhere="{gather,gather_nd,index_select,take,take_along_axis}(x *indices)",
    takes="x|input_params|params|arr",
    harmless="indices input_indices index axis dim batch_dims mode",
)
_layout("index")


def _joined(call: Call, x: Shape) -> Lengths | None:
    operation = call.operation
    ranks = {operation.shape_of(part).rank for part in contents(operation.x) or ()}
    rank = ranks.pop() if len(ranks) == 1 and operation.spelling not in ("hstack", "vstack") else None
    return None if rank is None else [None] * (rank + (operation.name == "stack"))


def _joined_dtype(call: Operation) -> str | None:
    from_parts = {part.dtype for part in contents(call.x) or [any_element(call.x)]}
    return from_parts.pop() if len(from_parts) == 1 else None


declare(
    "concat",
    mindspore="{mint,ops}.{cat,concat} numpy.concatenate {numpy,ops}.{hstack,vstack} ops.Concat",
    elsewhere="*.{concat,cat,concatenate,hstack,vstack}",
    takes="x|tensors|values|arrays|tup|inputs axis",
    shape=_joined,
    dtype=_joined_dtype,
)
declare(
    "stack",
    mindspore="{mint,numpy,ops}.stack ops.Stack",
    elsewhere="*.stack",
    takes="x|tensors|values|arrays new_axis|axis|dim",
    shape=_joined,
    dtype=_joined_dtype,
    model="concat",
)
declare(
    "ranked",
    mindspore="{Tensor,mint,ops}.{sort,topk} {Tensor,ops}.top_k ops.{Sort,TopK}",
    elsewhere="topk(x k axis largest sorted) top_k torch.sort(x axis descending)",
    takes="x k axis",
    harmless="largest sorted descending stable",
    dtype=same_dtype,
)
declare(
    "masked_select",
    mindspore="{Tensor,ops}.masked_select ops.MaskedSelect",
    elsewhere="masked_select tensorflow.boolean_mask",
    takes="x mask",
    shape=lambda call, x: [None],
    dtype=same_dtype,
)
declare(
    "nonzero",
    mindspore="{Tensor,numpy,ops}.argwhere {Tensor,ops}.nonzero {mint,numpy}.where ops.NonZero",
    elsewhere="nonzero flatnonzero argwhere *.where(x)",
    takes="x|condition as_tuple",
)
declare(
    "triangle",
    mindspore="{Tensor,mint,numpy,ops}.tril {Tensor,numpy,ops}.triu {nn,ops}.{Tril,Triu}",
    elsewhere="{tril,triu,band_part}(x *k)",
    takes="x|m",
    harmless="k diagonal",
    model="unknown",
)
