"""Python's own arithmetic and strings, done for real on the constants that a network is built from."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from msgraphlint.domains.objects import Arguments
from msgraphlint.domains.sequences import contents
from msgraphlint.domains.value import ASSUMED, MEASURED, NO_CONSTANT, Kind, Value, literal

# Each takes time and memory in proportion to its arguments.
_FUNCTIONS: dict[str, Callable[..., object]] = {
    **{f"builtins.{each.__name__}": each for each in (abs, bool, float, int, max, min, str, sum)},
    **{f"math.{each.__name__}": each for each in (math.ceil, math.floor, math.gcd, math.log, math.log2, math.sqrt)},
    "math.pow": math.pow,
    "builtins.round": lambda number: round(number),
}
_STRING_METHODS = ("lower", "upper", "strip", "startswith", "endswith")
_LONGEST_TEXT = 200


def folded_call(name: str, arguments: Arguments) -> Value | None:
    function = _FUNCTIONS.get(name)
    is_plain = function is not None and not arguments.open and not arguments.keywords
    return folded(function, arguments.positional) if function and is_plain else None


def folded_string_method(receiver: Value, name: str, arguments: Arguments) -> Value | None:
    if arguments.open or arguments.keywords or not isinstance(receiver.constant, str):
        return None
    if name == "format":
        return folded(_formatted, [receiver, *arguments.positional])
    return folded(getattr(str, name), [receiver, *arguments.positional]) if name in _STRING_METHODS else None


def _formatted(template: str, *parts: object) -> str:
    """Only plain `{}` fields: any other can ask for a huge width, or for an attribute."""
    if template.count("{") != template.count("{}"):
        raise ValueError(template)
    return template.format(*parts)


def folded_text(parts: Sequence[Value]) -> Value | None:
    return folded(lambda *pieces: "".join(map(str, pieces)), parts)


def folded(function: Callable[..., object], operands: Sequence[Value]) -> Value | None:
    constants = [_constant_of(operand) for operand in operands]
    if any(constant is NO_CONSTANT for constant in constants):
        return None
    try:
        result = function(*constants)
    except (ArithmeticError, TypeError, ValueError, LookupError):
        return None
    if not isinstance(result, int | float | str) or (isinstance(result, str) and len(result) > _LONGEST_TEXT):
        return None
    flags = 0
    for operand in operands:
        for part in (operand, *(contents(operand) or ())):
            flags |= part.flags & (ASSUMED | MEASURED)
    return literal(result, flags).but(sources=tuple(operands))


def _constant_of(value: Value) -> Any:
    if value.kind in (Kind.NUMBER, Kind.STRING, Kind.NONE):
        return value.constant
    items = contents(value) if value.kind in (Kind.LIST, Kind.TUPLE, Kind.ITERATOR) else None
    if items is None or not all(item.is_constant for item in items):
        return NO_CONSTANT
    return tuple(item.constant for item in items) if value.kind is Kind.TUPLE else [item.constant for item in items]
