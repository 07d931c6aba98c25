"""The names of a whole file: what its imports stand for, and which names are taken or can be rebound."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from astroid import nodes

from msgraphlint.source import Source, parse
from msgraphlint.syntax.scopes import global_bindings, is_bound_in_function
from msgraphlint.syntax.trees import start_of, top_statement


@dataclass(frozen=True)
class FileNames:
    # Names that something reads or binds, other than by an import.
    used: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    # For each name, all that an import in any scope binds it to.
    imported: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def is_taken(self, name: str) -> bool:
        return name in self.used or name in self.imported


@lru_cache(maxsize=4)
def names_of_file(source: Source) -> FileNames:
    """From Python's own tree, as astroid's lacks the bodies that nothing has asked for."""
    names = FileNames()
    for node in ast.walk(parse(source)):
        match node:
            case ast.Name(id=name) | ast.arg(arg=name) | ast.ClassDef(name=name):
                names.used.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ExceptHandler(name=str(name)):
                names.used.add(name)
            case ast.Global():
                names.declared_global.update(node.names)
            case ast.Import() | ast.ImportFrom():
                base = f"{'.' * node.level}{node.module or ''}" if isinstance(node, ast.ImportFrom) else None
                for alias in node.names:
                    name, origin = _binding(base, alias.name, alias.asname)
                    names.imported[name].add(origin)
    return names


def _binding(base: str | None, name: str, alias: str | None) -> tuple[str, str]:
    if base is not None:
        return alias or name, f"{base}.{name}"
    root = name.partition(".")[0]
    return (alias, name) if alias else (root, root)


def imported_by(statement: nodes.NodeNG) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with the dotted name of what it is bound to."""
    if isinstance(statement, nodes.Import | nodes.ImportFrom):
        base = f"{'.' * (statement.level or 0)}{statement.modname}" if isinstance(statement, nodes.ImportFrom) else None
        yield from (_binding(base, name, alias) for name, alias in statement.names)


def origin_of(name: str, near: nodes.NodeNG) -> str | None:
    """What an import at the top level, ahead of the node, binds the name to, if nothing else binds it."""
    module = near.root()
    binders = global_bindings(name, near)
    origins = {dict(imported_by(binder)).get(name) for binder in binders}
    top = start_of(top_statement(near))
    is_ahead = any(binder.parent is module and start_of(binder) < top for binder in binders)
    return origins.pop() if len(origins) == 1 and is_ahead and not is_bound_in_function(name, near) else None


def imported_names(near: nodes.NodeNG) -> dict[str, str]:
    names = (name for statement in near.root().body for name, _ in imported_by(statement))
    return {name: origin for name in names if (origin := origin_of(name, near))}


def qualified_name(node: nodes.NodeNG) -> str | None:
    """`mindspore.ops.Concat` for `ops.Concat`; None for what is not rooted in an import."""
    if isinstance(node, nodes.Attribute):
        owner = qualified_name(node.expr)
        return owner and f"{owner}.{node.attrname}"
    return origin_of(node.name, node) if isinstance(node, nodes.Name) else None
