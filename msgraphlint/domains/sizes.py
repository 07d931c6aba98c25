"""Symbolic integers: lengths, indices and loop counters as linear forms."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgraphlint.syntax.places import Place


class Linear:
    """A constant plus multiples of symbols. A symbol is a Counter, a Length, or the term of an unknown integer."""

    __slots__ = ("offset", "parts")

    def __init__(self, offset: int = 0, parts: dict[Hashable, int] | None = None) -> None:
        self.offset = offset
        self.parts = parts or {}

    @classmethod
    def of(cls, symbol: Hashable) -> Linear:
        return cls(0, {symbol: 1})

    @property
    def constant(self) -> int | None:
        return None if self.parts else self.offset

    @property
    def counters(self) -> list[Counter]:
        return [symbol for symbol in self.parts if isinstance(symbol, Counter)]

    def __add__(self, other: Linear | int) -> Linear:
        if isinstance(other, int):
            return Linear(self.offset + other, self.parts)
        parts = dict(self.parts)
        for symbol, factor in other.parts.items():
            parts[symbol] = parts.get(symbol, 0) + factor
        return Linear(self.offset + other.offset, {symbol: factor for symbol, factor in parts.items() if factor})

    def __mul__(self, factor: int) -> Linear:
        parts = {symbol: own * factor for symbol, own in self.parts.items() if factor}
        return Linear(self.offset * factor, parts)

    def __sub__(self, other: Linear | int) -> Linear:
        return self + other * -1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Linear) and (self.offset, self.parts) == (other.offset, other.parts)

    def __hash__(self) -> int:
        return hash((self.offset, frozenset(self.parts.items())))

    def at(self, moment: Moment | None) -> Linear:
        if moment is None or moment.counter not in self.parts:
            return self
        return self + (moment.value - Linear.of(moment.counter)) * self.parts[moment.counter]


@dataclass(eq=False)
class Counter:
    """An integer that really takes its first and its last value. An end that is not known is None."""

    kind: Literal["loop", "draw", "step", "remainder"]
    first: Linear | None
    last: Linear | None
    place: Place
    # How many tests the path had passed when it was made; those cannot depend on it.
    tests_before: int = 0
    # Of a remainder, which a test may work out a second time.
    term: int | None = None

    def moments(self) -> list[Moment]:
        ends = (("first", self.first), ("last", self.last))
        return [Moment(self, end, value) for end, value in ends if value is not None]


class Moment(NamedTuple):
    """A counter at one of its ends."""

    counter: Counter
    end: str
    value: Linear


class Length(NamedTuple):
    """The unknown length of one axis of the tensor that `owner` names."""

    owner: int
    axis: int


class Shape(NamedTuple):
    """`lengths` is None where the rank is not known; values that share `owner` have the same shape."""

    owner: int
    lengths: tuple[Linear, ...] | None = None

    @property
    def rank(self) -> int | None:
        return None if self.lengths is None else len(self.lengths)

    @property
    def rank_term(self) -> int:
        return hash(("rank", self.owner))

    def length(self, axis: int) -> Linear:
        if self.lengths is not None and -len(self.lengths) <= axis < len(self.lengths):
            return self.lengths[axis]
        return Linear.of(Length(self.owner, axis))

    @classmethod
    def of(cls, owner: int, lengths: list[Linear | None]) -> Shape:
        """A shape of known rank, with a new symbol for each length that is not known."""
        return cls(owner, tuple(known or Linear.of(Length(owner, axis)) for axis, known in enumerate(lengths)))
