"""MS409: a constant that is Inf in float16."""

from __future__ import annotations

import math
from collections.abc import Iterator

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.floats import round_to
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import Kind, Value
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule

_CASTS = ("cast", "convert", "named_cast")
_STORING = ("add", "subtract", "multiply", "masked_fill", "where", "full", "fill", "full_like")


@rule("MS409", on=(*_CASTS, *_STORING))
def check(operation: Operation, code: Context) -> Iterator[Finding]:
    if operation.value is None or operation.value.dtype != "float16" or operation.kind is not Kind.TENSOR:
        return
    for parameter, value in operation.arguments.items():
        if parameter in ("x", "y", "value") and (number := _too_large(value, operation.name in _CASTS)):
            message = (
                Message("numeric.float16-overflow", number=number, infinity="-Inf" if number < 0 else "Inf"),
                Message("numeric.inf-times-zero"),
            )
            advice = Message("help.smaller-constant")
            yield Finding(operation.nodes.get(parameter, operation.node), Severity.WARNING, message, advice)


def _too_large(value: Value, is_cast: bool) -> float | None:
    if value.dtype == "float16":
        return None
    held = [witness.value for witness in value.witnesses if witness.origin.kind == "mask"] if is_cast else []
    written = value.sources[0].number if value.kind is Kind.LIST and len(value.sources) == 1 else value.number
    numbers = (number for number in (written, *held) if number is not None and math.isfinite(number))
    return next((number for number in numbers if math.isinf(round_to(number, "float16"))), None)
