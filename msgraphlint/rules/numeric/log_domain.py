"""MS401: the log of a value that an operation such as softmax can make 0 or negative."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.confidence import is_a_search
from msgraphlint.domains.operation import Operation
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.fixes.template import plan_replace
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import LOGS, argument_of, is_mindspore, operand, warning, witnessed
from msgraphlint.rules.registry import rule

_ADVICE = {
    "softmax": Message("help.log-softmax"),
    "sigmoid": Message("help.softplus"),
}


@rule("MS401", on=LOGS)
def check(log: Operation, code: Context) -> Iterator[Finding]:
    if found := witnessed(log, code):
        hazard, witness = found
        is_edge = witness.value == (-1 if log.name == "log1p" else 0)
        if is_edge and log.package != "math" and is_a_search(code.activation):
            return
        quoted = operand(hazard, code)
        if is_edge:
            harm = Message("numeric.log-at-edge", operand=quoted, number=int(witness.value))
        elif witness.value < 0:
            harm = Message("numeric.log-of-negative", operand=quoted)
        else:
            harm = Message("numeric.logit-of-one", operand=quoted)
        advice = _ADVICE.get(witness.origin.kind, Message("help.keep-above-zero"))
        yield warning(hazard, witness, code, harm, advice, _stable_form(log, code))


def _stable_form(log: Operation, code: Context) -> Proposal | None:
    if log.spelling.lower() != "log" or not is_mindspore(log, code):
        return None
    inner = log.x.made_by
    match inner:
        case Operation(name="softmax"):
            axis = inner.arguments["axis"].integer if "axis" in inner.arguments else -1
            template, message = f"{{ops}}.LogSoftmax({axis})({{x}})", Message("fix.use", code="LogSoftmax")
            inner = None if axis is None else inner
        case Operation(name="sigmoid"):
            template, message = "-{ops}.Softplus()(-{x})", Message("fix.use", code="Softplus")
        case Operation(name="subtract") if inner.x.number == 1 and inner.arguments["y"].operator == "sigmoid":
            template, message, inner = (
                "-{ops}.Softplus()({x})",
                Message("fix.use", code="Softplus"),
                inner.arguments["y"].made_by,
            )
        case _:
            return None
    logits = argument_of(inner, log.node, code)
    return plan_replace(log.node, code.source, template, {"x": logits}, message) if logits else None
