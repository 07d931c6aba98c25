"""MS408: an epsilon that is added to the result of the operation that it was meant to guard."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.analyses.hazards import Hazard, epsilon_added_to, exposed_hazard
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.operation import Operation
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.fixes.template import plan_replace
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import RISKY, cause, origin_of, place_of, reach
from msgraphlint.rules.registry import rule


@rule("MS408", on=RISKY)
def check(operation: Operation, code: Context) -> Iterator[Finding]:
    hazard = exposed_hazard(operation, code.activation)
    addition = hazard and epsilon_added_to(operation, code.activation)
    if not (hazard and addition):
        return
    witness = hazard.witness
    # Without a witness, the epsilon may be there for a later log or division of the sum.
    is_final = hazard.is_unguarded and operation.name in ("log", "divide") and not _guards_more(addition, code)
    if (witness and not witness.lost_epsilon) or (is_final and not witness):
        message = (
            reach(hazard, witness.value if witness else 0, code),
            Message("numeric.misplaced-epsilon"),
            *([cause(witness, code)] if witness else []),
        )
        because = origin_of(witness) if witness else ()
        fix = moved_inside(hazard, addition, code) if not witness or witness.value == 0 else None
        yield Finding(place_of(hazard), Severity.WARNING, message, Message("help.epsilon-inside"), because, fix=fix)


def _guards_more(addition: Operation, code: Context) -> bool:
    return any(use.operator.needs for use in code.uses_of(addition))


def moved_inside(hazard: Hazard, addition: Operation, code: Context) -> Proposal | None:
    outer, risky, operand = addition.node, hazard.operation.node, hazard.node
    if not isinstance(outer, nodes.BinOp) or outer.left is not risky:
        return None
    parts: dict[str, nodes.NodeNG | str] = {"x": operand, "eps": outer.right}
    match risky:
        case nodes.BinOp(op="/"):
            template, parts["dividend"] = "{dividend} / ({x} + {eps})", risky.left
        case nodes.Call(func=nodes.Attribute(expr=receiver, attrname=method), args=[]) if receiver is operand:
            template = f"({{x}} + {{eps}}).{method}()"
        case nodes.Call(args=[only], keywords=[]) if only is operand:
            template, parts["function"] = "{function}({x} + {eps})", risky.func
        case _:
            return None
    return plan_replace(outer, code.source, template, parts, Message("fix.epsilon-inside"))
