"""What the models share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgraphlint.domains import floats
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.provenance import intended_number, made_by
from msgraphlint.domains.ranges import ANY, Range
from msgraphlint.domains.sequences import any_element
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


def model(name: str) -> Callable[[Model], Model]:
    def register(function: Model) -> Model:
        MODELS[name] = function
        return function

    return register


def precision(operation: Operation, dtype: str | None) -> str:
    return dtype or ("float32" if operation.kind is Kind.TENSOR else "float64")


def mapped(witnesses: Iterable[Witness], function: Callable[[float], float], dtype: str) -> list[Witness]:
    return [witness._replace(value=floats.round_to(function(witness.value), dtype)) for witness in witnesses]


def elementwise(operation: Operation, bounds: Range, witnesses: Iterable[Witness], flags: int = 0) -> Value:
    """A result with an element for each element of the first argument."""
    bounds = bounds.rounded(precision(operation, operation.dtype))
    return operation.result(flags, range=bounds, witnesses=few(list(witnesses)), empty=operation.x.empty)


def declared_range(operation: Operation) -> Range:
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
