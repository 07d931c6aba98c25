"""Numbers as each dtype stores them."""

from __future__ import annotations

import math
import struct

INF = math.inf
_FORMATS = {"float16": "e", "bfloat16": "f", "float32": "f"}
_SMALLEST = {"float16": 2.0**-24, "bfloat16": 2.0**-133, "float32": 2.0**-149}
_INTEGERS = {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
DTYPE_NAMES = {
    **{name: name for name in (*_FORMATS, *_INTEGERS, "float64", "bool")},
    "half": "float16",
    "single": "float32",
    "double": "float64",
    "bool_": "bool",
    "long": "int64",
}


def is_integer(dtype: str | None) -> bool:
    return dtype in _INTEGERS or dtype == "bool"


def round_to(number: float, dtype: str | None) -> float:
    """The nearest float of this dtype. Other dtypes leave the number as it is."""
    layout = _FORMATS.get(dtype or "")
    if layout is None:
        return number
    try:
        return float(struct.unpack(layout, struct.pack(layout, number))[0])
    except OverflowError:
        return math.copysign(INF, number)


def next_above(number: float, dtype: str | None) -> float:
    """A lower bound for the values of this dtype that are greater than the number."""
    if is_integer(dtype) and math.isfinite(number):
        return math.floor(number) + 1.0
    if number == 0 and dtype in _SMALLEST:
        return _SMALLEST[dtype]
    return math.nextafter(number, INF)


def exp(number: float) -> float:
    return INF if number > 709 else math.exp(number)


def log(number: float) -> float:
    return math.log(number) if number > 0 else -INF


def divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else math.nan


def power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return -INF if base < 0 and exponent % 2 else INF
    except ValueError:
        return math.nan


def sigmoid(number: float) -> float:
    # In float32 the exp overflows first, which gives 0 where the exact result would still be a subnormal.
    return 0.0 if number < -88 else 1 / (1 + exp(-number))


def softplus(number: float) -> float:
    return max(number, 0) + math.log1p(exp(-abs(number)))
