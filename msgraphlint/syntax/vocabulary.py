"""The identifiers that each function, class and file uses, from one walk of Python's own tree.

Most bodies never get astroid nodes, so this is how anything is known about them. Comments play no part.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property

_GROWING = ("append", "extend", "insert")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LEAVES = ("ctx", "op", "ops", "type_comment", "kind")

# A definition's name, last line and column, on which `ast` and astroid agree.
Key = tuple[str, int | None, int | None]


@dataclass
class Words:
    # Variables that are read.
    names: set[str] = field(default_factory=set)
    # Attributes that are read, and strings that `getattr` could take for one.
    attributes: set[str] = field(default_factory=set)
    # The last name of each callee: `log` for `ops.log(x)`.
    called: set[str] = field(default_factory=set)
    # Attributes that are assigned, of any object.
    stored: set[str] = field(default_factory=set)
    # Variables and attributes that something adds elements to.
    grown: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    # Each part of the dotted names that are imported.
    imported: set[str] = field(default_factory=set)

    def mentions(self, *words: str) -> bool:
        return any(word in self.names or word in self.attributes or word in self.imported for word in words)


@dataclass(eq=False)
class Definition:
    own: Words = field(default_factory=Words)
    inner: list[Definition] = field(default_factory=list)

    @cached_property
    def words(self) -> Words:
        """With those of the definitions inside it."""
        if not self.inner:
            return self.own
        parts = [self.own, *(definition.words for definition in self.inner)]
        return Words(*(set().union(*(getattr(part, each.name) for part in parts)) for each in fields(Words)))


class Vocabulary:
    def __init__(self, tree: ast.Module) -> None:
        self.file = Definition()
        self.definitions: dict[Key, Definition] = {}
        pending: list[tuple[Definition, ast.AST]] = [(self.file, tree)]
        while pending:
            outer, root = pending.pop()
            for node in _gather(outer.own, root):
                inner = self.definitions[node.name, node.end_lineno, node.col_offset] = Definition()
                outer.inner.append(inner)
                pending.append((inner, node))


def _last_name(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _gather(words: Words, root: ast.AST) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef]:
    """Adds the words of one scope, and yields the definitions in it. This loop sees every node of every file."""
    pending: list[object] = [root]
    for node in pending:
        if type(node) is ast.Name:
            if type(node.ctx) is ast.Load:
                words.names.add(node.id)
        elif type(node) is ast.Attribute:
            (words.attributes if type(node.ctx) is ast.Load else words.stored).add(node.attr)
            pending.append(node.value)
        elif type(node) is ast.Constant:
            if type(node.value) is str and node.value.isidentifier():
                words.attributes.add(node.value)
        elif type(node) is ast.Call:
            words.called.add(_last_name(node.func))
            if type(node.func) is ast.Attribute and node.func.attr in _GROWING:
                words.grown.add(_last_name(node.func.value))
            pending += (node.func, *node.args, *node.keywords)
        elif isinstance(node, _DEFINITIONS) and node is not root:
            yield node
        elif isinstance(node, ast.AST):
            _note_statement(words, node)
            for name in node._fields:
                if name not in _LEAVES:
                    child = getattr(node, name)
                    pending += child if type(child) is list else (child,)


def _note_statement(words: Words, node: ast.AST) -> None:
    if type(node) is ast.AugAssign and type(node.op) is ast.Add:
        words.grown.add(_last_name(node.target))
    elif type(node) is ast.Global:
        words.declared_global.update(node.names)
    elif type(node) is ast.alias:
        words.imported.update(node.name.split("."))
    elif type(node) is ast.ImportFrom:
        words.imported.update((node.module or "").split("."))
