"""Random numbers."""

from __future__ import annotations

from collections.abc import Iterable

from msgraphlint.domains.objects import Container
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.ranges import ANY, NON_NEGATIVE, Range
from msgraphlint.domains.sequences import contents
from msgraphlint.domains.sizes import Counter, Linear
from msgraphlint.domains.value import (
    ASSUMED,
    DETACHED,
    UNFOLLOWED,
    Kind,
    Value,
    few,
    inherited,
    join_all,
    literal,
    referring_to,
)
from msgraphlint.libraries.models.common import model

# The largest float32 below 1.
_ALMOST_ONE = 1 - 2.0**-24


def _drawn(operation: Operation, bounds: Range, reached: Iterable[float]) -> Value:
    is_scalar = operation.kind is not Kind.TENSOR and not {"size", "shape"} & operation.arguments.keys()
    witnesses = few(list(operation.witnesses(filter(bounds.contains, reached), everywhere=is_scalar)))
    sources = tuple(operation.arguments.values())
    return Value(
        Kind.NUMBER if is_scalar else operation.kind,
        operation.term,
        # Where no bad value is known, the bounds are settings, and those are silent.
        inherited(sources) & ASSUMED | DETACHED | (0 if bounds.is_bounded or witnesses else UNFOLLOWED),
        range=bounds,
        dtype=operation.dtype,
        witnesses=witnesses,
        sources=sources,
        made_by=operation,
    )


@model("integer_draw")
def _integer_draw(operation: Operation) -> Value:
    low, high = operation.arguments.get("low"), operation.arguments.get("high")
    if low is None and high is None:
        return _drawn(operation, ANY, ())
    if high is None or high.kind is Kind.TUPLE:
        low, high = None, low
    low, high = low or literal(0), high or literal(0)
    endpoint = operation.arguments.get("endpoint")
    beyond = 0 if operation.name == "inclusive_randint" or (endpoint and endpoint.constant is True) else 1
    bounds = Range(low.range.low, high.range.high - beyond)
    if operation.package == "random" and "size" in operation.arguments:
        return _drawn(operation, bounds, [] if low.number is None else [low.number])
    reached = [witness.value for witness in low.witnesses] if low.number is None else [low.number]
    if high.number is not None and low.number is not None:
        reached += [high.number - beyond, 0, 1, -1]
    result = _drawn(operation, bounds, reached)
    if result.kind is Kind.NUMBER:
        last = high.linear - beyond if high.linear else None
        result.size = Linear.of(Counter("draw", low.linear, last, operation.place))
    return result


@model("uniform_draw")
def _uniform_draw(operation: Operation) -> Value:
    low, high = operation.arguments.get("low", literal(0)), operation.arguments.get("high", literal(1))
    bounds = low.range.hull(high.range)
    if low.number is None:
        return _drawn(operation, bounds, ())
    if high.number is None:
        return _drawn(operation, bounds._replace(low=low.number), [low.number])
    return _drawn(operation, bounds, [low.number, 0, low.number + (high.number - low.number) * _ALMOST_ONE])


@model("normal_draw")
def _normal_draw(operation: Operation) -> Value:
    mean, deviation = operation.arguments.get("mean", literal(0)), operation.arguments.get("deviation", literal(1))
    if mean.number is None or deviation.number is None:
        return _drawn(operation, ANY, ())
    return _drawn(operation, ANY, [mean.number + side * 2.7183 * deviation.number for side in (-1, 1)])


@model("count_draw")
def _count_draw(operation: Operation) -> Value:
    given, chance = operation.arguments.get("expected"), operation.arguments.get("chance")
    expected = given.number if given else None
    if operation.spelling == "binomial" and expected is not None:
        expected = expected * chance.number if chance and chance.number is not None else None
    # With a mean of 15, a count of 0 is rarer than one in three million.
    return _drawn(operation, NON_NEGATIVE, [0] if expected is None or expected < 15 else [])


@model("choice")
def _choice(operation: Operation) -> Value:
    x = operation.x
    if x.kind is Kind.NUMBER:
        return _drawn(operation, Range(0.0, x.range.high - 1), [0]).but(dtype="int64")
    options = contents(x) or [x]
    weights = contents(operation.arguments["p"]) if "p" in operation.arguments else None
    if weights and len(weights) == len(options):
        options = [option for option, weight in zip(options, weights, strict=True) if weight.number != 0]
    either = join_all(options)
    if either.kind is not Kind.NUMBER:
        return Value(Kind.UNKNOWN, operation.term, UNFOLLOWED, refs=either.refs if either is not x else ())
    drawn = _drawn(operation, either.range, [option.number for option in options if option.number is not None])
    if operation.spelling == "choice":
        return drawn
    has_weights = "weights" in operation.arguments
    return referring_to(
        Container.repeating(drawn.but(kind=Kind.NUMBER, witnesses=() if has_weights else drawn.witnesses)), Kind.LIST, 0
    )
