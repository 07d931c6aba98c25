"""Checks for NaN and Inf. Noticing a bad value repairs nothing; putting another in its place does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgraphlint.domains.provenance import REARRANGING, operations_behind
from msgraphlint.domains.value import Derivation, Value

_PASSING_ON = REARRANGING | {"not", "and", "or", "any", "sum", "max", "count", "nonzero"}
_EQUALITIES = ("equal", "not_equal")
_DEEPEST = 6


def is_nan_check(step: Derivation) -> bool:
    """`isnan` and its kin, or `x != x`."""
    return step.name == "finite_test" or (step.name in _EQUALITIES and step.x.term == step.arguments["y"].term)


def _parts_of(test: Value, depth: int = _DEEPEST) -> Iterator[Derivation | None]:
    """The checks that a test is made of, and None for each part that asks anything else."""
    step = test.made_by
    if step and is_nan_check(step):
        yield step
    elif step and depth and step.name in ("and", "or"):
        for side in step.arguments.values():
            yield from _parts_of(side, depth - 1)
    elif step and depth and (step.name in _PASSING_ON or _compares_a_tally(step)):
        yield from _parts_of(step.x, depth - 1)
    elif depth and not step and test.sources and not test.sources[0].refs:
        # As in `any(isnan(x))`, or `~isnan(x)` of what may be no array.
        yield from _parts_of(test.sources[0], depth - 1)
    else:
        yield None


def _compares_a_tally(step: Derivation) -> bool:
    """As in `isnan(x).sum() > 0`."""
    return step.operator.model == "comparison" and step.arguments["y"].is_constant


# Each branch of a test asks.
@lru_cache(maxsize=2)
def _all_parts_of(test: Value) -> list[Derivation | None]:
    return list(_parts_of(test))


def nan_checks_in(test: Value) -> list[Derivation]:
    return [part for part in _all_parts_of(test) if part]


def only_checks_for_nan(test: Value) -> bool:
    return all(_all_parts_of(test))


def repair(value: Value, by: Derivation) -> None:
    """The bad results of the operations that made the value go no further."""
    for earlier in operations_behind(value, _DEEPEST):
        earlier.masked_by = earlier.masked_by or by


def replace_checked(test: Value, replaced: Iterable[Value]) -> None:
    """The test decides whether something else stands in for these values."""
    if checks := nan_checks_in(test):
        terms = {part.term for value in replaced for part in value.ancestry(3)}
        for check in checks:
            if any(part.term in terms for part in _same_elements(check.x)):
                repair(check.x, check)


def _same_elements(value: Value) -> Iterator[Value]:
    yield value
    while value.made_by and value.made_by.name in REARRANGING | {"sum", "mean"}:
        yield (value := value.made_by.x)
