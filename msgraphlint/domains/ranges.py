"""Bounds on a number, or on every element of a tensor, that hold in floating point. They say nothing of NaN."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from msgraphlint.domains import floats
from msgraphlint.domains.floats import INF

_MOST_ELEMENTS = 2.0**40


class Range(NamedTuple):
    """Both ends belong to the range; an open end is stored as the next number that the dtype has."""

    low: float = -INF
    high: float = INF
    nonzero: bool = False

    def contains(self, number: float) -> bool:
        return self.low <= number <= self.high and not (self.nonzero and number == 0)

    @property
    def is_bounded(self) -> bool:
        return self.low > -INF and self.high < INF

    def hull(self, other: Range) -> Range:
        if self is ANY or other is ANY:
            return ANY
        nonzero = not (self.contains(0) or other.contains(0))
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Range(low, high, nonzero and low < 0 < high)

    def meet(self, other: Range) -> Range:
        return Range(max(self.low, other.low), min(self.high, other.high), self.nonzero or other.nonzero)

    def rounded(self, dtype: str | None) -> Range:
        if self is ANY or dtype == "float64":
            return self
        return Range(floats.round_to(self.low, dtype), floats.round_to(self.high, dtype), self.nonzero)

    def through(self, rising: Callable[[float], float]) -> Range:
        """The image under a function that never falls."""
        return _between(rising(self.low), rising(self.high))

    def negated(self) -> Range:
        return Range(-self.high, -self.low, self.nonzero)

    def absolute(self) -> Range:
        return Range(max(self.low, -self.high, 0.0), max(self.high, -self.low), self.nonzero)

    def plus(self, other: Range) -> Range:
        if self is ANY or other is ANY:
            return ANY
        return _between(self.low + other.low, self.high + other.high)

    def minus(self, other: Range) -> Range:
        return self.plus(other.negated())

    def times(self, other: Range) -> Range:
        corners = [a * b if a and b else 0.0 for a in self[:2] for b in other[:2]]
        return Range(min(corners), max(corners))

    def over(self, other: Range) -> Range:
        if other.low < 0 < other.high or other.low == other.high == 0 or other.low > other.high:
            return ANY
        if other.high <= 0:
            return self.negated().over(other.negated())
        # A divisor of 0 may be -0.0, but the division is then reported and its result matters no more.
        corners = [_quotient(a, b) for a in self[:2] for b in other[:2]]
        return Range(min(corners), max(corners))

    def power(self, exponent: float) -> Range:
        if exponent < 0:
            return exactly(1).over(self.power(-exponent))
        base = self if exponent % 2 == 1 else self.absolute() if exponent % 2 == 0 else self.maximum(exactly(0))
        result = base.through(lambda number: floats.power(number, exponent))
        # Minus infinity is the one negative base that has a fractional power.
        return result._replace(high=INF) if self.low == -INF and exponent % 1 else result

    def maximum(self, other: Range) -> Range:
        return Range(max(self.low, other.low), max(self.high, other.high))

    def minimum(self, other: Range) -> Range:
        return Range(min(self.low, other.low), min(self.high, other.high))

    def summed(self) -> Range:
        """The sum of one or more elements."""
        return self.times(Range(1.0, _MOST_ELEMENTS))


ANY = Range()
NON_NEGATIVE = Range(0.0, INF)
UNIT = Range(0.0, 1.0)


def exactly(number: float) -> Range:
    return Range(float(number), float(number))


def satisfying(comparison: str, other: Range, dtype: str | None) -> Range:
    """The numbers for which `number <comparison> y` holds for some y in the other range."""
    match comparison:
        case "greater":
            return Range(floats.next_above(other.low, dtype) if other.low > -INF else -INF)
        case "greater_equal":
            return Range(other.low)
        case "less":
            return satisfying("greater", other.negated(), dtype).negated()
        case "less_equal":
            return Range(high=other.high)
        case "equal":
            return other
    return Range(nonzero=other.low == other.high == 0)


def _between(low: float, high: float) -> Range:
    return Range(-INF if math.isnan(low) else low, INF if math.isnan(high) else high)


def _quotient(dividend: float, divisor: float) -> float:
    if dividend == 0 or math.isinf(dividend):
        return dividend
    return dividend / divisor if divisor else math.copysign(INF, dividend)
