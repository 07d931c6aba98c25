"""The two commonest changes: an expression gives way to a template, or lines go before its statement."""

from __future__ import annotations

from collections.abc import Iterable

from astroid import nodes

from msgraphlint.fixes.imports import REACHABLE, reach
from msgraphlint.fixes.proposal import Before, Change, Code, Parts, Proposal, Replace, fields_of
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax.trees import in_formatted_string, statement_of


def can_move(expressions: Iterable[nodes.NodeNG]) -> bool:
    """Whether each is an expression by itself. Before Python 3.12, positions in an f-string are not reliable."""
    return not any(_is_partial(expression) or in_formatted_string(expression) for expression in expressions)


def _is_partial(node: nodes.NodeNG) -> bool:
    is_index = isinstance(node.parent, nodes.Subscript) and node.parent.slice is node
    return isinstance(node, nodes.Starred | nodes.Slice) or (is_index and isinstance(node, nodes.Tuple))


def plan_replace(
    node: nodes.NodeNG, source: Source, template: str, parts: Parts, message: Message, safe: bool = False
) -> Proposal | None:
    """Replaces an expression by a one-line template such as `{ops}.LogSoftmax({axis})({x})`.

    `{ops}`, `{nn}`, `{mindspore}`, `{constexpr}` and `{Tensor}` are filled with the file's own name for them, which
    is imported if need be.
    """
    filled = dict(parts)
    imports: list[Change] = []
    for field in fields_of(template):
        if field in REACHABLE and field not in parts:
            filled[field], needed = reach(field, node, source)
            imports += needed
    code = Code(template, filled)
    return (
        Proposal(safe, message, [*imports, Replace(node, code)]) if can_move([node, *code.nodes_in(template)]) else None
    )


def hoisted(node: nodes.NodeNG, lines: Code, name: str) -> list[Change]:
    """Lines before the node's statement, and the variable that they assign in the node's place."""
    return [Before(statement_of(node), lines), Replace(node, Code(name))]
