"""Whether a loop's body can be compiled once for all passes, as it must be in a `while` on a tensor."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.domains.events import Activation, Mutation
from msgraphlint.domains.value import ARRAY_KINDS, Kind
from msgraphlint.syntax.trees import walk


def is_unrolled_only(activation: Activation, loop: nodes.For) -> bool:
    """Whether it changes a Python container, or picks from one by its counter."""
    changes = (event for event in activation.events if isinstance(event, Mutation) and loop.parent_of(event.node))
    if any(change.target.kind not in ARRAY_KINDS and change.how != "augmented" for change in changes):
        return True
    counter = loop.target.as_string()
    picks = (node for statement in loop.body for node in walk(statement) if isinstance(node, nodes.Subscript))
    return any(
        (whole := activation.facts.get(pick.value)) is not None and whole.kind not in (*ARRAY_KINDS, Kind.UNKNOWN)
        for pick in picks
        if any(getattr(part, "name", None) == counter for part in walk(pick.slice))
    )


def keeps_types(activation: Activation, loop: nodes.For) -> bool:
    """Whether each statement only adds to, takes from or scales a tensor, so that its dtype and shape stay."""
    return all(_keeps_type(activation, statement, loop.target.as_string()) for statement in loop.body)


def _keeps_type(activation: Activation, statement: nodes.NodeNG, counter: str) -> bool:
    match statement:
        case nodes.Assign(targets=[nodes.AssignName(name=name)]):
            parts = list(walk(statement.value))
        case nodes.AugAssign(target=nodes.AssignName(name=name), op="+=" | "-=" | "*="):
            parts = [statement.target, *walk(statement.value)]
        case _:
            return False
    own = [activation.facts.get(part) for part in parts if getattr(part, "name", None) == name]
    is_tensor = bool(own) and all(value is not None and value.kind is Kind.TENSOR for value in own)
    return is_tensor and name != counter and all(_is_step(part, (name, counter)) for part in parts)


def _is_step(part: nodes.NodeNG, names: tuple[str, str]) -> bool:
    match part:
        case nodes.BinOp(op="+" | "-" | "*") | nodes.UnaryOp(op="-") | nodes.Const(value=int()):
            return True
    return isinstance(part, nodes.Name | nodes.AssignName) and part.name in names
