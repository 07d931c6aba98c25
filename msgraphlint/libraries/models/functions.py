"""Functions of one argument, and layers."""

from __future__ import annotations

import math
from collections.abc import Callable

from msgraphlint.domains import floats
from msgraphlint.domains.floats import INF
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.provenance import made_by
from msgraphlint.domains.ranges import ANY, NON_NEGATIVE, UNIT, Range, exactly
from msgraphlint.domains.sizes import Shape
from msgraphlint.domains.value import ARRAY_KINDS, DETACHED, GUARDED, LEARNED, NO_CLAIM, UNFOLLOWED, Kind, Value
from msgraphlint.libraries.likelihood import is_dense, is_tempered_similarity, seldom_overflows
from msgraphlint.libraries.models.common import (
    can_be_all_zero,
    elementwise,
    float_dtype,
    mapped,
    model,
    precision,
    table_range,
)

_RISING: dict[str, Callable[[float], float]] = {
    "sigmoid": floats.sigmoid,
    "tanh": math.tanh,
    "softplus": floats.softplus,
    "relu": lambda number: max(number, 0.0),
    "floor": math.floor,
    "ceil": math.ceil,
    "round": round,
    "trunc": math.trunc,
}


_TAMING = ("max", "maximum", "clip", "minimum", "where", "where_method", "log", "log_softmax", "product")


def _rising(operation: Operation, function: Callable[[float], float], domain: Range | None = None) -> Value:
    x = operation.x
    # SciPy has no float16 routines, and widens such an input.
    dtype = None if operation.package == "scipy" and x.dtype == "float16" else float_dtype(x)
    inside = [witness for witness in x.witnesses if domain is None or domain.contains(witness.value)]
    bounds = (x.range.maximum(domain._replace(high=domain.low)) if domain else x.range).through(function)
    return elementwise(operation, bounds, mapped(inside, function, precision(operation, dtype)), dtype)


def _is_clipped(value: Value) -> bool:
    return made_by(value, "clip", "minimum", "maximum") is not None and not value.range.is_bounded


@model("saturating")
def _saturating(operation: Operation) -> Value:
    result = _rising(operation, _RISING[operation.name])
    if operation.kind in ARRAY_KINDS and not _is_clipped(operation.x):
        # Weights do not grow as far as logits do.
        is_of_weights = operation.name != "relu" and bool(operation.x.flags & LEARNED)
        own = operation.witnesses(filter(result.range.contains, operation.operator.reaches), is_weak=is_of_weights)
        return elementwise(operation, result.range, own, result.dtype)
    return result


@model("bounded")
def _bounded(operation: Operation) -> Value:
    # On a narrow or a scalar input, such as an angle, nothing says which of its values a function takes.
    is_free = operation.kind in ARRAY_KINDS and (
        operation.name != "wave" or (not operation.x.flags & NO_CLAIM and operation.x.range == ANY)
    )
    witnesses = operation.witnesses(operation.operator.reaches if is_free else ())
    result = elementwise(operation, table_range(operation), witnesses, float_dtype(operation.x))
    if operation.name in ("one_hot", "cosine_similarity"):
        result.shape = result.dtype = None
    return result


@model("softmax")
def _softmax(operation: Operation) -> Value:
    x = operation.x
    dtype = float_dtype(x)
    # The smallest share is exp(low - high) over the number of classes, which is taken to be below a million.
    smallest = floats.round_to(floats.exp(x.range.low - x.range.high) / 1e6, precision(operation, dtype))
    if smallest > 0:
        return elementwise(operation, Range(smallest, 1.0), (), dtype)
    witnesses = operation.witnesses(() if _is_clipped(x) else (0, 1), is_weak=is_tempered_similarity(x))
    return elementwise(operation, UNIT, witnesses, dtype)


@model("signed_layer")
def _signed_layer(operation: Operation) -> Value:
    activation = operation.arguments.get("activation")
    if operation.open or (activation and activation.kind is not Kind.NONE):
        result = operation.result(GUARDED)
    else:
        result = operation.result(witnesses=operation.witnesses(operation.operator.reaches))
    # Its own weights get a gradient, whether or not its input does.
    result.flags &= ~DETACHED
    return result


@model("dense")
def _dense(operation: Operation) -> Value:
    result = _signed_layer(operation)
    lengths, width = operation.shape_of(operation.x).lengths, operation.arguments.get("out_channels")
    if lengths and width:
        result.shape = Shape.of(operation.term, [*lengths[:-1], width.linear])
    return result


@model("abs")
def _abs(operation: Operation) -> Value:
    x = operation.x
    own = operation.witnesses([0], is_weak=is_dense(operation)) if can_be_all_zero(operation, x) else ()
    return elementwise(operation, x.range.absolute(), [*own, *mapped(x.witnesses, abs, x.precision)], x.dtype)


@model("sqrt")
def _sqrt(operation: Operation) -> Value:
    return _rising(operation, math.sqrt, NON_NEGATIVE)


@model("rsqrt")
@model("reciprocal")
def _reciprocal(operation: Operation) -> Value:
    x = operation.x
    divisor = x.range.power(0.5) if operation.name == "rsqrt" else x.range
    return elementwise(operation, exactly(1).over(divisor), (), float_dtype(x))


@model("log")
def _log(operation: Operation) -> Value:
    base = {"log2": math.log(2), "log10": math.log(10)}.get(operation.spelling.lower(), 1)
    result = _rising(operation, lambda number: floats.log(number) / base, NON_NEGATIVE)
    # The log of 0 is reported where it is taken, and not again downstream.
    result.witnesses = tuple(witness for witness in result.witnesses if math.isfinite(witness.value))
    return result


@model("log1p")
def _log1p(operation: Operation) -> Value:
    bounds = operation.x.range.through(lambda number: math.log1p(number) if number > -1 else -INF)
    return elementwise(operation, bounds, (), float_dtype(operation.x))


@model("exp")
def _exp(operation: Operation) -> Value:
    x = operation.x
    dtype = float_dtype(x)
    bounds = x.range.through(floats.exp).rounded(precision(operation, dtype))
    is_tamed = _may_be_tamed(x)
    overflows = bounds.high == INF and operation.kind in ARRAY_KINDS and not is_tamed
    underflows = [w for w in mapped(x.witnesses, floats.exp, precision(operation, dtype)) if w.value == 0]
    own = operation.witnesses([INF], is_weak=seldom_overflows(operation)) if overflows else ()
    return elementwise(operation, bounds, [*underflows, *own], dtype, GUARDED if is_tamed else 0)


def _may_be_tamed(exponent: Value) -> bool:
    """Whether the exponent shows a guard whose effect the ranges do not capture, such as a shift or a clip."""
    for value in exponent.ancestry(4):
        if value.operator in _TAMING or value.dtype == "bool":
            return True
        if value.operator == "subtract" and any(
            part.term == value.sources[0].term for part in value.sources[1].ancestry(3)
        ):
            return True
        if value.flags & NO_CLAIM and value.operator in ("multiply", "divide") and value.sources[0].range.is_bounded:
            return True
    return False


@model("rounding")
def _rounding(operation: Operation) -> Value:
    x = operation.x
    if "decimals" in operation.arguments and operation.arguments["decimals"].constant != 0:
        return operation.result(UNFOLLOWED)
    rounding = _RISING[operation.name]

    def function(number: float) -> float:
        return float(rounding(number)) if math.isfinite(number) else number

    dtype = "int64" if operation.kind is Kind.NUMBER else x.dtype
    witnesses = mapped(x.witnesses, function, x.precision)
    is_drawn = x.made_by is not None and x.made_by.operator.model == "normal_draw" and not x.flags & NO_CLAIM
    if is_drawn and witnesses and min(w.value for w in witnesses) < 0 < max(w.value for w in witnesses):
        witnesses.append(witnesses[0]._replace(value=0.0))
    result = elementwise(operation, x.range.through(function), witnesses, dtype)
    if operation.kind is Kind.NUMBER:
        result.size = x.size
    return result


@model("guard")
def _guard(operation: Operation) -> Value:
    return operation.result(UNFOLLOWED)
