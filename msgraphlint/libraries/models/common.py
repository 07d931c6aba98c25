"""What the models share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgraphlint.domains import floats
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.provenance import intended_number, made_by
from msgraphlint.domains.ranges import ANY, Range
from msgraphlint.domains.sequences import any_element
from msgraphlint.domains.sizes import Shape
from msgraphlint.domains.value import (
    ARRAY_KINDS,
    FIXED,
    LEARNED,
    Kind,
    LostEpsilon,
    Value,
    Witness,
    few,
)

Model = Callable[[Operation], Value]
MODELS: dict[str, Model] = {}
_WIDTHS = ("float16", "float32", "float64")


def model(name: str) -> Callable[[Model], Model]:
    def register(function: Model) -> Model:
        MODELS[name] = function
        return function

    return register


def precision(operation: Operation, dtype: str | None) -> str:
    return dtype or ("float32" if operation.kind is Kind.TENSOR else "float64")


def float_dtype(value: Value) -> str | None:
    """The dtype of a result that is a float whatever its input is."""
    return None if floats.is_integer(value.dtype) else value.dtype


def mapped(witnesses: Iterable[Witness], function: Callable[[float], float], dtype: str) -> list[Witness]:
    return [witness._replace(value=floats.round_to(function(witness.value), dtype)) for witness in witnesses]


def elementwise(
    operation: Operation, bounds: Range, witnesses: Iterable[Witness], dtype: str | None, flags: int = 0
) -> Value:
    """A result with the shape of the first argument."""
    x = operation.x
    return operation.result(
        flags,
        range=bounds.rounded(precision(operation, dtype)),
        dtype=dtype,
        shape=operation.shape_of(x),
        witnesses=few(list(witnesses)),
        empty=x.empty,
    )


def table_range(operation: Operation) -> Range:
    gives = operation.operator.gives
    return Range(float(gives[0]), float(gives[1])) if gives else ANY


def can_be_all_zero(operation: Operation, value: Value) -> bool:
    """Whether data, such as a blank image, a padded row or a perfect prediction, can make every element 0."""
    if operation.kind not in ARRAY_KINDS or value.flags & (FIXED | LEARNED) or not value.range.contains(0):
        return False
    if value.term in operation.path.bounds or any(witness.origin.kind == "random" for witness in value.witnesses):
        return False
    if (gap := made_by(value, "subtract")) and all(
        part.term in operation.path.bounds for part in gap.arguments.values()
    ):
        return False
    if _is_lifted(any_element(value) if value.kind is Kind.LIST else value):
        return False
    if any(witness.value == 0 and witness.everywhere for witness in value.witnesses):
        return True
    return value.range.low < 0 or not (value.witnesses or made_by(value, "exp", "divide", "sum", "add"))


def _is_lifted(value: Value, depth: int = 3) -> bool:
    """Whether a constant is added to it, or to each of its factors, as 1 is to the sides of a box."""
    if shift := made_by(value, "add"):
        return shift.has_fixed_operand
    step = made_by(value, "multiply", "sqrt") if depth else None
    return step is not None and all(_is_lifted(part, depth - 1) for part in step.arguments.values())


def lost_epsilon(operation: Operation, parameter: str, dtype: str) -> LostEpsilon | None:
    """The small part of a constant such as `1e-8` or `1 - 1e-10`, if this dtype rounds it away."""
    constant = operation.arguments[parameter]
    written = intended_number(constant)
    if written is None:
        return None
    for holder in (constant.dtype, dtype):
        stored = floats.round_to(written, holder)
        if holder and stored in (-1, 0, 1) and stored != written:
            place = operation.place._replace(node=operation.nodes.get(parameter, operation.node))
            return LostEpsilon(place, abs(written - stored), holder)
    return None


def common_dtype(one: Value, other: Value) -> str | None:
    if one.kind is Kind.NUMBER and other.kind is not Kind.NUMBER:
        one, other = other, one
    if other.kind is Kind.NUMBER and one.kind in ARRAY_KINDS:
        return one.dtype if other.dtype == "int64" and one.dtype != "bool" else float_dtype(one)
    if one.dtype in _WIDTHS and other.dtype in _WIDTHS:
        return max(one.dtype, other.dtype, key=_WIDTHS.index)
    return one.dtype if one.dtype == other.dtype else None


def broadcast(operation: Operation, one: Value, other: Value) -> Shape | None:
    if operation.kind not in ARRAY_KINDS:
        return None
    if Kind.NUMBER in (one.kind, other.kind):
        return operation.shape_of(other if one.kind is Kind.NUMBER else one)
    left, right = operation.shape_of(one), operation.shape_of(other)
    if left.owner == right.owner:
        return left
    if left.lengths is None or right.lengths is None:
        return None
    short, long = sorted((left.lengths, right.lengths), key=len)
    extra = len(long) - len(short)
    pairs = zip(short, long[extra:], strict=True)
    shared = [b if a == b or a.constant == 1 else a if b.constant == 1 else None for a, b in pairs]
    return Shape.of(operation.term, [*long[:extra], *shared])
