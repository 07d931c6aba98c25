"""MS407: an epsilon that the dtype rounds away."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.analyses.hazards import exposed_hazard
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.provenance import is_epsilon
from msgraphlint.domains.value import LostEpsilon
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.fixes.template import plan_replace
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import RISKY, place_of, reached, subject
from msgraphlint.rules.registry import rule


@rule("MS407", on=RISKY)
def check(operation: Operation, code: Context) -> Iterator[Finding]:
    hazard = exposed_hazard(operation, code.activation)
    if hazard and hazard.witness and (lost := hazard.witness.lost_epsilon):
        # Both survive being added to 1.
        enough = "1e-3" if lost.dtype == "float16" else "1e-6"
        message = (
            f"the epsilon {lost.size:.0e} on {code.line_of(lost.place)} is rounded away in {lost.dtype}, "
            f"so {subject(hazard, code)} can still {reached(hazard.witness)} and the result is Inf or NaN"
        )
        advice = f"use an epsilon of {enough}" + (", or compute this in float32" if lost.dtype == "float16" else "")
        because = ((lost.place, f"lost in {lost.dtype}"),)
        yield Finding(place_of(hazard), Severity.WARNING, message, advice, because, fix=_resized(lost, enough, code))


def _resized(lost: LostEpsilon, enough: str, code: Context) -> Proposal | None:
    written = lost.place.node.nodes_of_class((nodes.Const, nodes.Name, nodes.Attribute))
    epsilon = next((node for node in written if is_epsilon(code.value_of(node))), None)
    return plan_replace(epsilon, code.source, enough, {}, f"Use {enough}") if epsilon else None
