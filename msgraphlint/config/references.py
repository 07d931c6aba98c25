"""What the names in one file refer to, from its imports and assignments alone."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_WITHOUT_NAMES = {
    *(bool, bytes, complex, float, int, str, type(None), type(...), ast.Constant, ast.alias),
    *(kind for symbol in (ast.boolop, ast.cmpop, ast.expr_context, ast.operator) for kind in symbol.__subclasses__()),
}
# Annotations are often not evaluated.
_SKIPPED_FIELDS = ("annotation", "returns", "type_comment", "ctx", "op", "ops")


class Binding(NamedTuple):
    node: ast.AST
    # The dotted name, if the node is an import. A relative one starts with a dot.
    imported: str | None = None


class References:
    """One walk over the tree. Order is ignored: a name has every value that its function or module gives it."""

    def __init__(self, tree: ast.Module) -> None:
        self.parents: dict[ast.AST, ast.AST] = {}
        self.imports: list[tuple[ast.AST, str]] = []
        self.calls: list[ast.Call] = []
        self.attributes: list[ast.Attribute] = []
        self._bindings: dict[str, list[Binding]] = defaultdict(list)
        self._by_scope: dict[str, dict[ast.AST, list[Binding]]] = {}
        self._walk(tree)

    def bindings(self, name: ast.Name) -> list[Binding]:
        """Those of the nearest scope that binds the name."""
        if name.id not in self._by_scope:
            self._by_scope[name.id] = defaultdict(list)
            for binding in self._bindings[name.id]:
                self._by_scope[name.id][next(self._scopes(binding.node))].append(binding)
        by_scope = self._by_scope[name.id]
        return next((by_scope[scope] for scope in self._scopes(name) if scope in by_scope), [])

    def is_only_indexed(self, name: ast.Name) -> bool:
        """Whether the file only reads entries of what has this name, so that nothing in it changes them."""
        reads = (node for node in self.parents if isinstance(node, ast.Name) and node.id == name.id)
        users = (self.parents[read] for read in reads if isinstance(read.ctx, ast.Load))
        return all(isinstance(user, ast.Subscript) and isinstance(user.ctx, ast.Load) for user in users)

    def dotted(self, node: ast.AST) -> str | None:
        """The full name of an attribute chain that starts at an imported name, and at nothing else."""
        members: list[str] = []
        while isinstance(node, ast.Attribute):
            members.append(node.attr)
            node = node.value
        imported = {binding.imported for binding in self.bindings(node)} if isinstance(node, ast.Name) else ()
        match list(imported):
            case [str(start)]:
                return ".".join((start, *reversed(members)))
        return None

    def chains(self, package: str) -> Iterator[tuple[ast.Name, ast.Attribute, str]]:
        """Each whole attribute chain into the package: its first name, its node and its full name."""
        names = {
            name
            for name, bindings in self._bindings.items()
            if any((binding.imported or "").partition(".")[0] == package for binding in bindings)
        }
        for node in self.attributes:
            if isinstance(first := node.value, ast.Name) and first.id in names:
                while isinstance(outer := self.parents[node], ast.Attribute):
                    node = outer
                if (dotted := self.dotted(node)) and dotted.partition(".")[0] == package:
                    yield first, node, dotted

    def _scopes(self, node: ast.AST) -> Iterator[ast.AST]:
        """A class body counts only for the names directly in it, and decorators are outside their function."""
        is_nearest = True
        while parent := self.parents.get(node):
            is_scope = isinstance(parent, (*_FUNCTIONS, ast.Module)) or (
                is_nearest and isinstance(parent, ast.ClassDef)
            )
            if is_scope and node not in getattr(parent, "decorator_list", ()):
                is_nearest = False
                yield parent
            node = parent

    def _walk(self, tree: ast.Module) -> None:
        nodes: list[Any] = [tree]
        parents = self.parents
        for node in nodes:
            kind = type(node)
            if kind is ast.Name:
                if type(node.ctx) is ast.Store:
                    self._bindings[node.id].append(Binding(node))
                continue
            if kind is ast.Attribute:
                self.attributes.append(node)
            elif kind is ast.Call:
                self.calls.append(node)
            elif kind is ast.arg:
                self._bindings[node.arg].append(Binding(node))
            elif kind is ast.FunctionDef or kind is ast.AsyncFunctionDef or kind is ast.ClassDef:
                self._bindings[node.name].append(Binding(node))
            elif kind is ast.Import or kind is ast.ImportFrom:
                self._add_import(node)
            for field in node._fields:
                if field not in _SKIPPED_FIELDS:
                    value = getattr(node, field)
                    for child in value if type(value) is list else (value,):
                        if type(child) not in _WITHOUT_NAMES:
                            parents[child] = node
                            nodes.append(child)

    def _add_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                imported = f"{'.' * node.level}{node.module or ''}.{alias.name}".removesuffix(".*")
                bound = imported
            else:
                imported = alias.name
                bound = imported if alias.asname else imported.partition(".")[0]
            self.imports.append((node, imported))
            self._bindings[alias.asname or alias.name.partition(".")[0]].append(Binding(node, bound))
