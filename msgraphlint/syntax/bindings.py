"""Which statements bind which names in a module or a class body."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import cast

from astroid import nodes

STAR = "*"


def bindings_in(statements: Iterable[nodes.NodeNG]) -> dict[str, list[nodes.NodeNG]]:
    """The binding statements for each name, in order. Star imports stand under `STAR`."""
    bindings: dict[str, list[nodes.NodeNG]] = {}
    for statement in flattened(statements):
        for name in _names_bound_by(statement):
            bindings.setdefault(name, []).append(statement)
    return bindings


def flattened(statements: Iterable[nodes.NodeNG]) -> Iterator[nodes.NodeNG]:
    """The statements of one scope, with those inside its compound statements."""
    for statement in statements:
        yield statement
        if not isinstance(statement, nodes.FunctionDef | nodes.ClassDef):
            for block in ("body", "handlers", "cases", "orelse", "finalbody"):
                yield from flattened(getattr(statement, block, ()))


def elements_of(display: nodes.Tuple | nodes.List | nodes.Set) -> list[nodes.NodeNG]:
    return cast("list[nodes.NodeNG]", display.elts)


def names_in_target(target: nodes.NodeNG | None) -> Iterator[str]:
    match target:
        case nodes.AssignName():
            yield target.name
        case nodes.Starred():
            yield from names_in_target(target.value)
        case nodes.Tuple() | nodes.List():
            for element in elements_of(target):
                yield from names_in_target(element)


def _names_bound_by(statement: nodes.NodeNG) -> Iterator[str]:
    match statement:
        case nodes.FunctionDef() | nodes.ClassDef():
            yield statement.name
        case nodes.Import() | nodes.ImportFrom():
            for name, alias in statement.names:
                yield alias or name.partition(".")[0]
        case nodes.Assign():
            for target in statement.targets:
                yield from names_in_target(target)
        case nodes.AnnAssign() | nodes.AugAssign() | nodes.For():
            yield from names_in_target(statement.target)
        case nodes.With():
            for _, holder in statement.items:
                yield from names_in_target(holder)
