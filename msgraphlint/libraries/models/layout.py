"""Operators that make arrays, measure them, or change their type or layout."""

from __future__ import annotations

import math

from msgraphlint.domains import floats
from msgraphlint.domains.objects import Container
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.ranges import ANY, NON_NEGATIVE, UNIT, Range, exactly
from msgraphlint.domains.sequences import contents, length_value, rank_value, shape_value
from msgraphlint.domains.sizes import Linear, Shape
from msgraphlint.domains.value import (
    DETACHED,
    FIXED,
    GUARDED,
    GUESSED,
    MEASURED,
    NO_CLAIM,
    PARAMETER,
    SEQUENCE_KINDS,
    UNFOLLOWED,
    Emptiness,
    Kind,
    Value,
    fresh_term,
    join_all,
    referring_to,
    tuple_of,
)
from msgraphlint.libraries.models.common import elementwise, mapped, model, precision, table_range

_MOST_LEAVES = 4096
_CAST_NAMES = {**floats.DTYPE_NAMES, "to_float": "float32", "to_int32": "int32", "int": "int32", "float": "float32"}

_MATRIX_MAKERS = ("mat", "matrix", "asmatrix", "sparse", "todense")


def _dtype_argument(operation: Operation) -> str | None:
    given = operation.arguments.get("dtype")
    if given is None:
        return None
    return given.dtype if given.kind is Kind.DTYPE else floats.DTYPE_NAMES.get(str(given.constant))


def _leaves(value: Value, room: int = _MOST_LEAVES) -> tuple[Value, list[Linear | None] | None]:
    """Any element of nested lists, and their lengths if they are written out."""
    if value.kind not in SEQUENCE_KINDS:
        return value, [] if value.kind is Kind.NUMBER else None
    items = contents(value)
    if room < len(items or [value]):
        return join_all([]), None
    if not items:
        container = value.ref(Container)
        inner = (
            _leaves(container.element.but(refs=()), room // 2)[0] if container and container.element else join_all([])
        )
        return inner, None
    parts = [_leaves(item, room // max(2, len(items))) for item in items]
    inner_lengths = parts[0][1]
    leaf = join_all([leaf for leaf, _ in parts])
    # Unlike values that are packed together, such as a count and a total, are taken apart again by position.
    if leaf.witnesses and not all(any(w.origin.kind != "start" for w in part.witnesses) for part, _ in parts):
        leaf = leaf.but(witnesses=(), flags=leaf.flags | GUARDED)
    return leaf, None if inner_lengths is None else [
        Linear(len(items)),
        *inner_lengths,
    ]


def _converted(operation: Operation, dtype: str | None) -> Value:
    x = operation.x
    leaf, lengths = _leaves(x)
    bounds, witnesses = leaf.range, list(leaf.witnesses)
    if dtype == "bool" and leaf.dtype != "bool":
        bounds, witnesses = UNIT, mapped(witnesses, lambda number: float(number != 0), dtype)
    elif floats.is_integer(dtype) and not floats.is_integer(leaf.dtype):
        bounds, witnesses = bounds.through(_truncated), mapped(witnesses, _truncated, "float64")
    witnesses = mapped(witnesses, float, precision(operation, dtype))
    result = elementwise(operation, bounds, witnesses, dtype, leaf.flags & NO_CLAIM)
    if x.kind in SEQUENCE_KINDS or x.kind is Kind.NUMBER:
        result.shape = None if lengths is None else Shape.of(operation.term, lengths)
        container = x.ref(Container)
        result.empty = container.empty if container else None
        if not leaf.flags & FIXED:
            result.flags &= ~FIXED
            result.witnesses = tuple(witnesses)
    # The dtype does not make a value depend on the data.
    result.flags |= leaf.flags & (FIXED | DETACHED)
    return result


def _truncated(number: float) -> float:
    return float(math.trunc(number)) if math.isfinite(number) else number


@model("cast")
def _cast(operation: Operation) -> Value:
    keeps_dtype = "dtype" not in operation.arguments and operation.x.kind is not Kind.NUMBER
    return _converted(operation, operation.x.dtype if keeps_dtype else _dtype_argument(operation))


@model("named_cast")
def _named_cast(operation: Operation) -> Value:
    return _converted(operation, None if operation.package == "builtins" else _CAST_NAMES.get(operation.spelling))


@model("same")
@model("stop_gradient")
@model("to_array")
def _same(operation: Operation) -> Value:
    x = operation.x
    if operation.spelling.lower() == "depend":
        return x
    dtype = None if operation.spelling == "type_as" else x.dtype
    result = elementwise(operation, x.range, x.witnesses, dtype, 0 if operation.name == "copy" else DETACHED)
    result.flags |= x.flags & PARAMETER if operation.name == "copy" else 0
    if operation.operator.model == "to_array":
        result.kind = Kind.ARRAY if operation.name == "to_array" else Kind.NUMBER
        result.flags &= ~GUESSED
    return result


def rearranged(operation: Operation, shape: Shape | None) -> Value:
    x = operation.x
    result = operation.result(range=x.range, dtype=x.dtype, shape=shape, witnesses=x.witnesses, empty=x.empty)
    # Positions and sizes among the arguments say nothing of the elements.
    result.flags = result.flags & ~NO_CLAIM | x.flags & (NO_CLAIM | DETACHED)
    return result


@model("layout")
def _layout(operation: Operation) -> Value:
    if operation.spelling.lower() == "dropout":
        return operation.result(kind=Kind.UNKNOWN if operation.open else operation.kind)
    return rearranged(operation, _moved_shape(operation))


def _moved_shape(operation: Operation) -> Shape | None:
    name, shape = operation.spelling.lower(), operation.shape_of(operation.x)
    given = [operation.arguments[key] for key in ("second", "third", "fourth", "fifth") if key in operation.arguments]
    listed = contents(given[0]) if len(given) == 1 else given
    axes = [axis.integer for axis in listed or () if axis.integer is not None]
    if operation.open or len(given) + 1 < len(operation.arguments):
        return None
    if operation.spelling == "Flatten" and not given:
        return Shape.of(operation.term, [shape.length(0), None])
    if name == "ravel" or (name == "flatten" and not given and not operation.package):
        # A `np.matrix` keeps its two axes.
        may_be_matrix = operation.kind is Kind.ARRAY and operation.place.module.words.mentions(*_MATRIX_MAKERS)
        return None if may_be_matrix else Shape.of(operation.term, [None])
    if name in ("transpose", "permute") and len(axes) > 2 and sorted(axes) == list(range(len(listed or ()))):
        return Shape(operation.term, tuple(map(shape.length, axes)))
    if (
        name in ("swapaxes", "swapdims")
        and len(axes) == 2
        and shape.lengths
        and max(map(abs, axes)) < len(shape.lengths)
    ):
        lengths = list(shape.lengths)
        lengths[axes[0]], lengths[axes[1]] = lengths[axes[1]], lengths[axes[0]]
        return Shape(operation.term, tuple(lengths))
    if name == "squeeze" and len(given) == 1 and len(axes) == 1 and shape.lengths and operation.package != "torch":
        dropped = axes[0] % len(shape.lengths)
        if shape.lengths[dropped].constant == 1:
            return Shape(operation.term, shape.lengths[:dropped] + shape.lengths[dropped + 1 :])
    return None


def _given_shape(operation: Operation) -> Shape | None:
    given = operation.arguments.get("shape")
    if given is None or operation.open:
        return None
    second = operation.arguments.get("dtype")
    if second and second.kind not in (Kind.DTYPE, Kind.STRING, Kind.OBJECT) and given.kind not in SEQUENCE_KINDS:
        # PyTorch's `zeros(rows, columns)`.
        return None
    if given.shape and given.kind is Kind.TUPLE:
        return given.shape
    lengths = contents(given) if given.kind in SEQUENCE_KINDS else [given] if given.kind is Kind.NUMBER else None
    if lengths is None:
        return None
    return Shape.of(operation.term, [None if length.range.high < 0 else length.linear for length in lengths])


@model("reshape")
def _reshape(operation: Operation) -> Value:
    return rearranged(operation, _given_shape(operation))


@model("expand_dims")
def _expand_dims(operation: Operation) -> Value:
    lengths, given = operation.shape_of(operation.x).lengths, operation.arguments.get("new_axis")
    if lengths is None or given is None or given.integer is None:
        return rearranged(operation, None)
    at = given.integer % (len(lengths) + 1)
    return rearranged(operation, Shape(operation.term, (*lengths[:at], Linear(1), *lengths[at:])))


@model("concat")
def _concat(operation: Operation) -> Value:
    leaf, _ = _leaves(operation.x)
    parts = contents(operation.x) or []
    ranks = {operation.shape_of(part).rank for part in parts}
    rank = ranks.pop() if len(ranks) == 1 and operation.spelling.lower() not in ("hstack", "vstack") else None
    shape = None if rank is None else Shape.of(operation.term, [None] * (rank + (operation.name == "stack")))
    result = operation.result(leaf.flags & NO_CLAIM, range=leaf.range, dtype=leaf.dtype, shape=shape)
    if not leaf.flags & FIXED:
        result.flags &= ~(FIXED | DETACHED)
        result.witnesses = tuple(w._replace(everywhere=w.everywhere and not parts) for w in leaf.witnesses)
    return result


@model("filled")
def _filled(operation: Operation) -> Value:
    like, fill = operation.arguments.get("like"), operation.arguments.get("value")
    dtype = _dtype_argument(operation) if "dtype" in operation.arguments or like is None else like.dtype
    bounds: Range = fill.range if fill else table_range(operation) if operation.operator.gives else ANY
    shape = operation.shape_of(like) if like else _given_shape(operation)
    result = operation.result(range=bounds.rounded(dtype), dtype=dtype, shape=shape)
    result.flags = DETACHED | (fill.flags & (FIXED | NO_CLAIM) if fill else FIXED)
    result.witnesses = fill.witnesses if fill else ()
    return result


@model("input")
def _input(operation: Operation) -> Value:
    """Data, although the call's own arguments are constants."""
    return Value(operation.kind, fresh_term(), GUESSED)


@model("shape")
def _shape(operation: Operation) -> Value:
    return shape_value(operation.x, operation.shape_of(operation.x))


@model("rank")
def _rank(operation: Operation) -> Value:
    return rank_value(operation.x, operation.shape_of(operation.x))


@model("size")
def _size(operation: Operation) -> Value:
    axis = operation.arguments.get("axis")
    if axis and axis.integer is not None:
        return length_value(operation.x, operation.shape_of(operation.x).length(axis.integer))
    return operation.result(FIXED | MEASURED, kind=Kind.UNKNOWN, range=NON_NEGATIVE)


@model("steps")
def _steps(operation: Operation) -> Value:
    start, stop = operation.arguments.get("start"), operation.arguments.get("stop")
    if start is None or operation.open:
        return operation.result(UNFOLLOWED)
    first = 0.0 if stop is None else start.number
    result = operation.result(GUARDED, range=start.range.hull(stop.range if stop else exactly(0)))
    step = operation.arguments.get("step")
    count = step if operation.spelling == "linspace" else start if stop is None and step is None else None
    if all(bound.kind is Kind.NUMBER for bound in (start, stop or start)):
        result.shape = Shape.of(operation.term, [count.linear if count else None])
    result.witnesses = operation.witnesses([] if first is None else [first])
    return result


@model("ranked")
def _ranked(operation: Operation) -> Value:
    """The values and their indices."""
    values = rearranged(operation, None)
    return tuple_of((values, Value(operation.kind, fresh_term(), GUARDED | DETACHED)))


@model("masked_select")
def _masked_select(operation: Operation) -> Value:
    mask, x = operation.arguments.get("mask"), operation.x
    empty = Emptiness("filter", operation.place) if mask and mask.witnesses else None
    return operation.result(GUARDED, range=x.range, dtype=x.dtype, shape=Shape.of(operation.term, [None]), empty=empty)


@model("nonzero")
def _nonzero(operation: Operation) -> Value:
    x = operation.x
    is_mask = (x.dtype == "bool" and x.witnesses) or any(w.origin.kind == "mask" and w.everywhere for w in x.witnesses)
    empty = Emptiness("filter", operation.place) if is_mask else None
    indices = operation.result(GUARDED | DETACHED, range=NON_NEGATIVE, empty=empty)
    as_tuple = operation.arguments.get("as_tuple")
    by_default = operation.spelling == "where" or (operation.kind is Kind.ARRAY and operation.spelling == "nonzero")
    if (as_tuple.constant is not False) if as_tuple else by_default:
        return referring_to(Container.repeating(indices), Kind.TUPLE, flags=0).but(sources=(x,))
    return indices
