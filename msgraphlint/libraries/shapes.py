"""What shape functions are made of. Each is pure: from a call and the shape of `x` to the shape of the result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from msgraphlint.domains.operation import Operation
from msgraphlint.domains.sequences import contents
from msgraphlint.domains.sizes import Linear, Shape
from msgraphlint.domains.value import ARRAY_KINDS, NO_CONSTANT, Kind, Value

# None stands for a length that is not known.
Lengths = Sequence[Linear | None]
ShapeFunction = Callable[["Call", Shape], Shape | Lengths | None]
SHAPE_FUNCTIONS: dict[str, ShapeFunction] = {}


class NotKnown(Exception):
    """The shape depends on something that is not known."""


class Misfit(Exception):
    """The call would raise."""


class Call:
    """The arguments as a shape function reads them. A layer's are those of its constructor and its call together."""

    __slots__ = ("arguments", "operation")

    def __init__(self, operation: Operation) -> None:
        self.operation = operation
        self.arguments = operation.arguments

    def __getitem__(self, name: str) -> Linear:
        return _length(self.arguments.get(name))

    def constant(self, name: str, default: object = NO_CONSTANT) -> Any:
        """`default` is for the releases and libraries that lack the parameter, or leave it None."""
        found = self.arguments[name].constant if name in self.arguments else default
        if found is NO_CONSTANT:
            raise NotKnown
        return found

    def integers(self, name: str, default: int | None = None) -> list[int]:
        """An integer, or a tuple or list of them."""
        found = integers_in(self.arguments[name]) if name in self.arguments else None if default is None else [default]
        if found is None:
            raise NotKnown
        return found

    def integer(self, name: str, default: int | None = None) -> int:
        found = self.integers(name, default)
        require(len(found) == 1)
        return found[0]

    def shape(self, name: str) -> Shape:
        return self.operation.shape_of(self.arguments[name])


def shape_of(*callees: str) -> Callable[[ShapeFunction], ShapeFunction]:
    """Register a shape function for these exact names."""

    def register(function: ShapeFunction) -> ShapeFunction:
        SHAPE_FUNCTIONS.update(dict.fromkeys(callees, function))
        return function

    return register


def result_shape(operation: Operation, usual: ShapeFunction | None) -> Shape | None:
    function = SHAPE_FUNCTIONS.get(operation.callee, usual)
    if function is None:
        return None
    x = operation.arguments.get("x")
    try:
        found = function(Call(operation), operation.shape_of(x) if x else Shape(operation.term))
    except (NotKnown, Misfit):
        return None
    return found if found is None or isinstance(found, Shape) else Shape.of(operation.term, found)


def integers_in(value: Value | None) -> list[int] | None:
    """The integer, or those of a tuple or a list, if all are constants."""
    if value is None:
        return None
    if type(value.constant) is int:
        return [value.constant]
    items = contents(value)
    found = [item.constant for item in items or () if type(item.constant) is int]
    return found if items is not None and len(found) == len(items) else None


def _length(value: Value | None) -> Linear:
    if value is None or (length := value.linear) is None:
        raise NotKnown
    return length


def require(holds: bool) -> None:
    if not holds:
        raise Misfit


def require_equal(one: Linear, other: Linear) -> None:
    require(not (one - other).constant)


def lengths_of(shape: Shape, rank: int | None = None) -> tuple[Linear, ...]:
    """`rank` is the only one that the operator takes."""
    if shape.lengths is not None:
        require(rank in (None, len(shape.lengths)))
        return shape.lengths
    if rank is None:
        raise NotKnown
    return tuple(map(shape.length, range(rank)))


def position(axis: int, rank: int) -> int:
    require(-rank <= axis < rank)
    return axis % rank


def same_shape(call: Call, x: Shape) -> Shape:
    return x


def broadcast(call: Call, x: Shape) -> Shape | Lengths | None:
    """Of all the operands that the operator has among `x`, `y`, `min` and `max`."""
    if call.operation.kind not in ARRAY_KINDS:
        return None
    operands = (call.arguments.get(name) for name in ("x", "y", "min", "max"))
    shapes = [call.operation.shape_of(each) for each in operands if each and each.kind is not Kind.NUMBER]
    if all(shape.owner == shapes[0].owner for shape in shapes):
        return shapes[0] if shapes else x
    if any(shape.lengths is None for shape in shapes):
        return None
    longest, *others = sorted(map(lengths_of, shapes), key=len, reverse=True)
    result: list[Linear | None] = list(longest)
    for lengths in others:
        for at, length in enumerate(lengths, len(result) - len(lengths)):
            result[at] = _stretched(result[at], length)
    return result


def _stretched(one: Linear | None, other: Linear) -> Linear | None:
    if one == other or other.constant == 1:
        return one
    if one is None or one.constant is None:
        # Whether it is 1 or the same, a constant wins.
        return None if other.constant is None else other
    require(one.constant == 1 or other.constant is None)
    return other if one.constant == 1 else one
