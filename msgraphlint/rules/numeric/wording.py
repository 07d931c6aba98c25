"""What the numeric rules share: which of them a hazard belongs to, and how it is explained."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from astroid import nodes

from msgraphlint.analyses.hazards import Hazard, epsilon_added_to, exposed_hazard
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.events import Zone
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import Derivation, Kind, Witness
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.rules.context import Context, Finding
from msgraphlint.syntax.places import Place

LOGS = ("log", "log1p", "logit", "xlogy")
DIVISIONS = ("divide", "floor_divide", "modulo", "reciprocal")
ROOTS = ("sqrt", "rsqrt", "power")
INVERSE_TRIGONOMETRY = ("arcsin", "arctanh", "arccosh")
RISKY = (*LOGS, *DIVISIONS, *ROOTS, *INVERSE_TRIGONOMETRY)
NOTED_ZONES = (Zone.MODEL, Zone.DATA)


def witnessed(operation: Operation, code: Context) -> tuple[Hazard, Witness] | None:
    """A proven hazard that no epsilon was meant to prevent; the rules on epsilons have those."""
    hazard = exposed_hazard(operation, code.activation)
    if hazard is None or hazard.witness is None or hazard.witness.lost_epsilon:
        return None
    return None if epsilon_added_to(operation, code.activation) else (hazard, hazard.witness)


def place_of(hazard: Hazard) -> nodes.NodeNG:
    """A division is reported at its divisor, any other operation as a whole."""
    return hazard.node if hazard.parameter == "y" else hazard.operation.node


def subject(hazard: Hazard, code: Context) -> str:
    fallback = "this divisor" if hazard.parameter == "y" else "the argument"
    return code.quote(hazard.node, fallback) if hazard.parameter in hazard.operation.nodes else fallback


def reached(witness: Witness) -> str:
    number = witness.value
    if number in (0, 1, -1):
        return f"be {number:.0f}" if number else "be 0"
    return "be negative" if number < 0 else "exceed 1" if number > 1 else "be below 1"


def cause(witness: Witness, code: Context) -> str:
    return f"{witness.origin.description} on {code.line_of(witness.origin.place)}"


def origin_of(witness: Witness) -> tuple[tuple[Place, str], ...]:
    return ((witness.origin.place, f"the value comes from {witness.origin.description}"),)


def warning(
    hazard: Hazard, witness: Witness, code: Context, outcome: str, advice: str, fix: Proposal | None = None
) -> Finding:
    if hazard.operation.package == "math":
        outcome = f"`math.{hazard.operation.spelling}` raises ValueError"
    message = f"{subject(hazard, code)} comes from {cause(witness, code)} and can {reached(witness)}, so {outcome}"
    because = origin_of(witness)
    return Finding(place_of(hazard), Severity.WARNING, message, advice, because, fix=fix)


def as_note(finding: Finding, code: Context) -> Iterator[Finding]:
    """What is left of a warning whose evidence is weak."""
    if code.zone in NOTED_ZONES:
        yield replace(finding, severity=Severity.NOTE, code="MS420")


def quotient_outcome(operation: Operation) -> str:
    if operation.kind is Kind.NUMBER:
        return "the division raises ZeroDivisionError or gives Inf"
    return "the result is Inf or NaN" if operation.name not in ("floor_divide", "modulo") else "the result is undefined"


def is_mindspore(operation: Operation, code: Context) -> bool:
    """Whether a fix may write MindSpore's operators in its place."""
    is_method = not operation.package and code.activation.module.words.mentions("mindspore")
    return operation.kind is Kind.TENSOR and (operation.package == "mindspore" or is_method)


def argument_of(operation: Derivation | None, at: nodes.NodeNG, code: Context) -> nodes.NodeNG | None:
    """The expression that an earlier operation was given, if it can be written again at `at`."""
    node = operation.nodes.get("x") if operation else None
    return node if node and code.is_unchanged(node, at) else None
