"""MS420: a log, square root or division of data about which nothing is known."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.hazards import exposed_hazard
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.operation import Operation
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import (
    DIVISIONS,
    INVERSE_TRIGONOMETRY,
    LOGS,
    NOTED_ZONES,
    ROOTS,
    cause,
    origin_of,
    place_of,
    reached,
    subject,
)
from msgraphlint.rules.registry import rule

_NEEDS = {
    **dict.fromkeys(LOGS, "is positive; if it is not, the log is -Inf or NaN"),
    **dict.fromkeys(DIVISIONS, "is not 0; if it is, the result is Inf or NaN"),
    **dict.fromkeys(ROOTS, "is positive; if it is not, the result can be NaN"),
    **dict.fromkeys(INVERSE_TRIGONOMETRY, "is in the function's domain; if it is not, the result is NaN"),
}


@rule("MS420", on=_NEEDS)
def check(operation: Operation, code: Context) -> Iterator[Finding]:
    hazard = exposed_hazard(operation, code.activation) if code.zone in NOTED_ZONES else None
    if hazard is None or hazard.witness:
        return
    advice = "clip it or add an epsilon, unless the data rules this out"
    if suspicion := hazard.suspicion:
        message = f"{subject(hazard, code)} comes from {cause(suspicion, code)} and may {reached(suspicion)}"
        because = origin_of(suspicion)
        yield Finding(place_of(hazard), Severity.NOTE, message, advice, because)
    elif hazard.is_unguarded:
        message = f"nothing shows that {subject(hazard, code)} {_NEEDS[operation.name]}"
        yield Finding(place_of(hazard), Severity.NOTE, message, advice)
