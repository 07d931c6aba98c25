"""What one file's code says about the mode and the release."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache

from msgraphlint.config.guards import Guards
from msgraphlint.config.references import References
from msgraphlint.libraries.signatures import availability
from msgraphlint.releases import RELEASES

_PYNATIVE_MODE = 1
_DEEPEST = 4


def modes_and_needs(tree: ast.Module) -> tuple[list[str], dict[str, int]]:
    """The fields of `memory.Evidence`."""
    references = References(tree)
    return sorted(set(_modes(references))), {name: _lacking(name) for name in _needs(references)}


def _modes(references: References) -> Iterator[str]:
    for call in references.calls:
        for keyword in call.keywords:
            if keyword.arg in ("mode", None) and _last_name(call.func, references) == "set_context":
                yield "pynative" if keyword.arg and _is_pynative(keyword.value, references) else "graph"


def _is_pynative(value: ast.expr, references: References) -> bool:
    values = _values_of(value, references, _DEEPEST)
    return bool(values) and all(
        each.value == _PYNATIVE_MODE
        if isinstance(each, ast.Constant)
        else _last_name(each, references) == "PYNATIVE_MODE"
        for each in values
    )


def _values_of(node: ast.AST | None, references: References, depth: int) -> list[ast.AST | None]:
    """What the file's own assignments and tables let it be. None stands for what they do not show."""
    match node:
        case ast.Name() if depth and _last_name(node, references) != "PYNATIVE_MODE":
            statements = [references.parents[binding.node] for binding in references.bindings(node)]
            given = [each.value if isinstance(each, ast.Assign | ast.AnnAssign) else None for each in statements]
            return [value for each in given for value in _values_of(each, references, depth - 1)]
        case ast.Subscript(value=ast.Name() as table) if depth and references.is_only_indexed(table):
            tables, keys = (_values_of(part, references, depth - 1) for part in (table, node.slice))
            entries = (_entry(one, key) for one in tables for key in keys)
            return [value for entry in entries for value in _values_of(entry, references, depth - 1)]
    return [node]


def _entry(table: ast.AST | None, key: ast.AST | None) -> ast.AST | None:
    if not (isinstance(table, ast.Dict) and isinstance(key, ast.Constant)):
        return None
    pairs = zip(table.keys, table.values, strict=True)
    return next((value for one, value in pairs if isinstance(one, ast.Constant) and one.value == key.value), None)


def _last_name(node: ast.AST | None, references: References) -> str | None:
    """Its owner is not asked for, since `context` often comes from `import *` or from another file."""
    if isinstance(node, ast.Name):
        return (references.dotted(node) or node.id).rpartition(".")[2]
    return node.attr if isinstance(node, ast.Attribute) else None


def _needs(references: References) -> list[str]:
    guards = Guards(references)
    optional = set(guards.probed())
    uses = [(node, name) for node, name in references.imports if name.startswith("mindspore.")]
    for first, node, name in references.chains("mindspore"):
        if not isinstance(node.ctx, ast.Load):
            # The file supplies the name itself.
            optional.add(name)
        elif _limiting(name):
            imports = references.bindings(first)
            # What is imported on trial is used only if it is there.
            if not (_limiting(imports[0].imported or "") and all(guards.covers(each.node) for each in imports)):
                uses.append((node, name))
    needed: set[str] = set()
    for use, name in uses:
        limiting = _limiting(name)
        if limiting and optional.isdisjoint(limiting) and not needed.issuperset(limiting) and not guards.covers(use):
            needed.update(limiting)
    return sorted(needed)


@cache
def _limiting(name: str) -> tuple[str, ...]:
    """The beginnings of a dotted name that each rule out more releases. A name that no release has says nothing."""
    found: list[str] = []
    prefix, *members = name.split(".")
    for member in members:
        prefix += f".{member}"
        if not availability(prefix).present:
            break
        if _lacking(prefix) != (_lacking(found[-1]) if found else 0):
            found.append(prefix)
    return tuple(found)


def _lacking(name: str) -> int:
    return sum(1 << RELEASES.index(release) for release in availability(name).absent)
