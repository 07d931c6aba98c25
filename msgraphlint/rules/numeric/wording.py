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
from msgraphlint.messages import Message, origin_sentence
from msgraphlint.rules.context import Context, Finding, Reasons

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


def operand(hazard: Hazard, code: Context) -> str:
    return code.quote(hazard.node)


def is_written(hazard: Hazard) -> bool:
    """Whether the argument has code of its own to quote, unlike one that comes from `*args`."""
    return hazard.parameter in hazard.operation.nodes


def reach(hazard: Hazard, number: float, code: Context) -> Message:
    """Says what bad value the argument can take."""
    quoted = operand(hazard, code)
    if not is_written(hazard):
        return Message("numeric.argument-can-be-bad", code=quoted)
    if number in (0, 1, -1):
        return Message("numeric.can-be", operand=quoted, number=int(number))
    if number < 0:
        return Message("numeric.can-be-negative", operand=quoted)
    if number > 1:
        return Message("numeric.can-be-above-one", operand=quoted)
    return Message("numeric.can-be-below-one", operand=quoted)


def cause(witness: Witness, code: Context) -> Message:
    return origin_sentence(witness.origin.description, code.line_of(witness.origin.place))


def origin_of(witness: Witness) -> Reasons:
    return ((witness.origin.place, Message("related.origin")),)


def warning(
    hazard: Hazard, witness: Witness, code: Context, harm: Message, advice: Message, fix: Proposal | None = None
) -> Finding:
    """`harm` says what the argument can be and what follows. A sentence on where it comes from is added."""
    said: tuple[Message, ...] = (harm,)
    if hazard.operation.package == "math":
        said = reach(hazard, witness.value, code), Message("numeric.math-raises", function=hazard.operation.spelling)
    elif not is_written(hazard):
        said = (reach(hazard, witness.value, code),)
    message = (*said, cause(witness, code))
    return Finding(place_of(hazard), Severity.WARNING, message, advice, origin_of(witness), fix=fix)


def as_note(finding: Finding, code: Context) -> Iterator[Finding]:
    """What is left of a warning whose evidence is weak."""
    if code.zone in NOTED_ZONES:
        yield replace(finding, severity=Severity.NOTE, code="MS420")


def zero_division(hazard: Hazard, code: Context) -> Message:
    divisor = operand(hazard, code)
    if hazard.operation.kind is Kind.NUMBER:
        return Message("numeric.zero-divisor-raises", divisor=divisor)
    if hazard.operation.name in ("floor_divide", "modulo"):
        return Message("numeric.zero-divisor-undefined", divisor=divisor)
    return Message("numeric.zero-divisor", divisor=divisor)


def is_mindspore(operation: Operation, code: Context) -> bool:
    """Whether a fix may write MindSpore's operators in its place."""
    is_method = not operation.package and code.activation.module.words.mentions("mindspore")
    return operation.kind is Kind.TENSOR and (operation.package == "mindspore" or is_method)


def argument_of(operation: Derivation | None, at: nodes.NodeNG, code: Context) -> nodes.NodeNG | None:
    """The expression that an earlier operation was given, if it can be written again at `at`."""
    node = operation.nodes.get("x") if operation else None
    return node if node and code.is_unchanged(node, at) else None
