"""Whether an operation's argument can leave the operator's domain, and how well that is known."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from astroid import nodes

from msgraphlint.analyses.evidence import is_weak
from msgraphlint.analyses.presumptions import presumed_zero
from msgraphlint.domains.events import Activation
from msgraphlint.domains.floats import INF
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.provenance import is_epsilon, is_square, operations_behind
from msgraphlint.domains.ranges import Range
from msgraphlint.domains.value import ARRAY_KINDS, FIXED, LEARNED, NO_CLAIM, Kind, Value, Witness

_BELOW_ONE = math.nextafter(1, 0)
_DOMAINS = {
    "positive": Range(0, INF, nonzero=True),
    "above-minus-one": Range(-_BELOW_ONE),
    "non-negative": Range(0),
    "nonzero": Range(nonzero=True),
    "nonzero-divisor": Range(nonzero=True),
    "closed-unit": Range(-1, 1),
    "open-unit": Range(-_BELOW_ONE, _BELOW_ONE),
    "at-least-one": Range(1),
    "open-probability": Range(0, _BELOW_ONE, nonzero=True),
}


@dataclass(frozen=True)
class Hazard:
    """An argument that is not proven to lie in the domain. With a witness, it is proven not to."""

    operation: Operation
    parameter: str
    domain: Range
    witness: Witness | None
    # A bad value that is too uncertain for a warning, or that only other settings than the defaults lead to.
    suspicion: Witness | None = None

    @property
    def operand(self) -> Value:
        return self.operation.arguments[self.parameter]

    @property
    def node(self) -> nodes.NodeNG:
        return self.operation.nodes.get(self.parameter, self.operation.node)

    @property
    def is_division(self) -> bool:
        """Whether it is 0 that does the harm, by being divided by."""
        divides = self.operation.name not in ("log", "logit", "xlogy") and self.domain.nonzero
        return divides and (self.domain.low < 0 or (self.witness is not None and self.witness.value == 0))

    @property
    def is_unguarded(self) -> bool:
        """Data, and no sign that anyone has thought of the risk."""
        operand = self.operand
        if self.is_division and operand.flags & LEARNED:
            return False
        if self.domain.low == 0 and self.operation.name != "log" and _is_running_square(operand):
            return False
        return operand.kind in ARRAY_KINDS and not operand.flags & (FIXED | NO_CLAIM) and not overflow_in(operand)


def _is_running_square(value: Value) -> bool:
    """An optimizer's second moment: squares added to a state that is passed in, and that holds earlier squares."""
    steps = list(operations_behind(value, 4))
    subtracts = any(step.name == "subtract" and not step.x.flags & FIXED for step in steps)
    return not subtracts and any(step.value and is_square(step.value) for step in steps)


def domain_of(operation: Operation) -> tuple[str, Range] | None:
    """The parameter that is restricted, and its domain."""
    needs, eps = operation.operator.needs, operation.arguments.get("eps")
    if needs is None or (eps and eps.range.high > 0):
        return None
    if needs != "power":
        return "y" if needs == "nonzero-divisor" else "x", _DOMAINS[needs]
    exponent = operation.arguments["y"].number
    drawn = operation.arguments["y"].made_by
    if drawn and drawn.operator.model == "uniform_draw":
        return "x", Range(0)
    if exponent is None or not math.isfinite(exponent) or (exponent >= 0 and exponent.is_integer()):
        return None
    return "x", Range(-INF if exponent.is_integer() else 0, INF, nonzero=exponent < 0)


def hazard_of(operation: Operation, activation: Activation) -> Hazard | None:
    restricted = domain_of(operation)
    if restricted is None or _is_excused(operation):
        return None
    parameter, domain = restricted
    operand = operation.arguments[parameter]
    bounds = operand.range
    is_inside = domain.low <= bounds.low and bounds.high <= domain.high and not (domain.nonzero and bounds.contains(0))
    if is_inside or (operand.flags & FIXED and not operand.witnesses):
        return None
    outside = [witness for witness in operand.witnesses if _is_outside(witness, domain)]
    telling = [witness for witness in outside if not (operation.path.runs or _is_weak(witness, operand, parameter))]
    if not telling and not domain.contains(0) and (presumed := presumed_zero(operand, operation.path, activation)):
        outside.append(presumed.zero)
        telling += [] if presumed.is_weak or operation.path.runs else [presumed.zero]
    return Hazard(operation, parameter, domain, _worst(telling), _worst(outside))


def _is_weak(witness: Witness, operand: Value, parameter: str) -> bool:
    if witness.origin.kind == "bound" and parameter == "y" and not witness.lost_epsilon:
        # Sizes are clipped to an image for tidiness, far more often than because they reach 0.
        return operand.operator not in ("clip", "maximum", "sum", "mean")
    if (weak := is_weak(witness.origin)) or witness.lost_epsilon:
        return weak
    # A square or an absolute value is 0 just when the element is, which is no news; so is a box's diagonal.
    is_diagonal = witness.origin.kind == "length" and any(step.name == "max" for step in operations_behind(operand, 8))
    return witness.origin.kind == "magnitude" or is_diagonal


def _is_outside(witness: Witness, domain: Range) -> bool:
    return not domain.contains(witness.value) and witness.origin.kind not in ("overflow", "start")


def _worst(witnesses: Iterable[Witness]) -> Witness | None:
    return min(witnesses, key=lambda witness: witness.lost_epsilon is None, default=None)


def _is_excused(operation: Operation) -> bool:
    excused = operation.path.excused
    if operation.kind in ARRAY_KINDS:
        return "errstate" in excused and operation.kind is Kind.ARRAY
    # Python's own numbers raise, where tensors and arrays give NaN.
    return ("ValueError" if operation.package == "math" else "ZeroDivisionError") in excused


def exposed_hazard(operation: Operation, activation: Activation) -> Hazard | None:
    """A hazard whose bad result reaches the code that follows."""
    return None if operation.masked_by else hazard_of(operation, activation)


def overflow_in(value: Value) -> Witness | None:
    return next((w for w in value.witnesses if w.origin.kind == "overflow" and math.isinf(w.value)), None)


def epsilon_added_to(operation: Operation, activation: Activation) -> Operation | None:
    """The addition of an epsilon that is written straight onto this operation's result."""
    around = (
        other
        for other in activation.events_at[operation.node.parent]
        if isinstance(other, Operation) and other.name == "add"
    )
    return next((other for other in around if is_epsilon(other.arguments["y"])), None)
