"""MS403: division by a mask's sum, a norm, a deviation, a range, a union or another value that can be 0."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.usage import is_only_compared
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.emptiness import moments_of
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import ARRAY_KINDS, Kind
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import DIVISIONS, as_note, warning, witnessed, zero_division
from msgraphlint.rules.registry import rule


@rule("MS403", on=(*DIVISIONS, "rsqrt", "power"))
def check(division: Operation, code: Context) -> Iterator[Finding]:
    match witnessed(division, code):
        case (hazard, witness) if hazard.is_division and witness.origin.kind != "random":
            is_count = witness.origin.kind == "mask"
            advice = Message("help.count-at-least-one") if is_count else Message("help.epsilon-in-divisor")
            finding = warning(hazard, witness, code, zero_division(hazard, code), advice)
            is_contained = division.kind in ARRAY_KINDS and is_only_compared(code.activation, division.node)
            yield from as_note(finding, code) if is_contained else [finding]


@rule("MS403", on=DIVISIONS[:3])
def check_counter(division: Operation, code: Context) -> Iterator[Finding]:
    divisor, node = division.arguments["y"], division.nodes.get("y", division.node)
    if division.masked_by or division.path.excused or division.path.runs:
        return
    for moment in moments_of(division.path, divisor):
        if moment.counter.kind == "loop" and divisor.size and divisor.size.at(moment).constant == 0:
            if moment.end == "first":
                zero = Message("numeric.zero-in-first-iteration", divisor=code.quote(node))
            else:
                zero = Message("numeric.zero-in-last-iteration", divisor=code.quote(node))
            because = ((moment.counter.place, Message("related.loop")),)
            yield Finding(node, Severity.WARNING, (zero, _outcome(division)), Message("help.count-from-one"), because)


def _outcome(division: Operation) -> Message:
    if division.kind is Kind.NUMBER:
        return Message("numeric.division-raises")
    return Message("numeric.result-not-finite") if division.name == "divide" else Message("numeric.result-undefined")
