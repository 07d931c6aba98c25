"""MS403: division by a mask's sum, a norm, a deviation, a range, a union or another value that can be 0."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.usage import is_only_compared
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.emptiness import moments_of
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import ARRAY_KINDS
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import DIVISIONS, as_note, quotient_outcome, warning, witnessed
from msgraphlint.rules.registry import rule


@rule("MS403", on=(*DIVISIONS, "rsqrt", "power"))
def check(division: Operation, code: Context) -> Iterator[Finding]:
    match witnessed(division, code):
        case (hazard, witness) if hazard.is_division and witness.origin.kind != "random":
            is_count = witness.origin.kind == "mask"
            advice = "divide by `maximum(count, 1)`" if is_count else "add an epsilon to it, or take `maximum(x, eps)`"
            finding = warning(hazard, witness, code, quotient_outcome(division), advice)
            is_contained = division.kind in ARRAY_KINDS and is_only_compared(code.activation, division.node)
            yield from as_note(finding, code) if is_contained else [finding]


@rule("MS403", on=DIVISIONS[:3])
def check_counter(division: Operation, code: Context) -> Iterator[Finding]:
    divisor, node = division.arguments["y"], division.nodes.get("y", division.node)
    if division.masked_by or division.path.excused or division.path.runs:
        return
    for moment in moments_of(division.path, divisor):
        if moment.counter.kind == "loop" and divisor.size and divisor.size.at(moment).constant == 0:
            subject, outcome = code.quote(node, "this divisor"), quotient_outcome(division)
            message = f"{subject} is 0 on the {moment.end} pass of the loop, so {outcome}"
            yield Finding(node, Severity.WARNING, message, "count from 1", ((moment.counter.place, "the loop"),))
