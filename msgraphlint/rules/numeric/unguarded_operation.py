"""MS420: a log, square root or division of data about which nothing is known."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.hazards import Hazard, exposed_hazard
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.operation import Operation
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import (
    DIVISIONS,
    LOGS,
    NOTED_ZONES,
    RISKY,
    ROOTS,
    cause,
    is_written,
    operand,
    origin_of,
    place_of,
    reach,
)
from msgraphlint.rules.registry import rule


@rule("MS420", on=RISKY)
def check(operation: Operation, code: Context) -> Iterator[Finding]:
    hazard = exposed_hazard(operation, code.activation) if code.zone in NOTED_ZONES else None
    if hazard is None or hazard.witness:
        return
    advice = Message("help.clip-or-epsilon")
    if suspicion := hazard.suspicion:
        message = reach(hazard, suspicion.value, code), cause(suspicion, code), Message("numeric.weak-evidence")
        because = origin_of(suspicion)
        yield Finding(place_of(hazard), Severity.NOTE, message, advice, because)
    elif hazard.is_unguarded:
        yield Finding(place_of(hazard), Severity.NOTE, _doubt(hazard, code), advice)


def _doubt(hazard: Hazard, code: Context) -> Message:
    name, quoted = hazard.operation.name, operand(hazard, code)
    if not is_written(hazard):
        return Message("numeric.unguarded-call", code=quoted)
    if name in LOGS:
        return Message("numeric.unguarded-log", operand=quoted)
    if name in DIVISIONS:
        return Message("numeric.unguarded-division", divisor=quoted)
    if name in ROOTS:
        return Message("numeric.unguarded-root", operand=quoted)
    return Message("numeric.unguarded-inverse", operand=quoted)
