"""Which code may run on only some releases, as in a project that supports several."""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgraphlint.config.references import References

_CAUGHT = frozenset({"ImportError", "ModuleNotFoundError", "AttributeError", "Exception", "BaseException"})
_PROBES = frozenset({"hasattr", "getattr", "dir", "vars"})
# What these give may tell the release, or is false when the code runs.
_TELLING = ("mindspore.__version__.", "mindspore.version.", "importlib.", "inspect.", "typing.TYPE_CHECKING.")
_LEAVING = (ast.Return, ast.Continue, ast.Break)


class Guards:
    def __init__(self, references: References) -> None:
        self._references = references
        self._guarded: dict[ast.AST, bool] = {}
        self._after_exit: dict[ast.AST, set[ast.AST]] = {}
        self._telling: dict[ast.AST, bool] = {}
        self._harmless: set[ast.AST] = set()

    def probed(self) -> Iterator[str]:
        """The names that the file asks for with `hasattr`, or with `getattr` and a default."""
        for call in self._references.calls:
            match call:
                case ast.Call(func=ast.Name(id="hasattr" | "getattr"), args=[owner, ast.Constant(value=str(name)), *_]):
                    yield f"{self._references.dotted(owner)}.{name}"

    def covers(self, node: ast.AST) -> bool:
        """Whether the node is under a `try` that forgives a missing name, or under a test of the release."""
        if node not in self._guarded:
            parent = self._references.parents.get(node)
            self._guarded[node] = parent is not None and (self._guards(parent, node) or self.covers(parent))
        return self._guarded[node]

    def _guards(self, parent: ast.AST, child: ast.AST) -> bool:
        match parent:
            case ast.If() | ast.IfExp() if child is not parent.test and self._may_tell_release(parent.test):
                return True
            case ast.BoolOp(values=values):
                return any(map(self._may_tell_release, values[: values.index(child)]))  # type: ignore[arg-type]
        return _forgives(parent, child) or (isinstance(child, ast.stmt) and child in self._skipped_in(parent))

    def _skipped_in(self, parent: ast.AST) -> set[ast.AST]:
        """The statements after an `if` that tests the release and then leaves."""
        if parent not in self._after_exit:
            skipped = self._after_exit[parent] = set()
            for block in (getattr(parent, "body", []), getattr(parent, "orelse", [])):
                exits = (at for at, each in enumerate(block) if _leaves(each) and self._may_tell_release(each.test))
                skipped.update(block[next(exits, len(block)) + 1 :])
        return self._after_exit[parent]

    def _may_tell_release(self, test: ast.AST) -> bool:
        """Follows the test's variables and functions through the file. What another file gives may tell anything."""
        if test not in self._telling:
            pending, seen = [test], {test}
            for node in pending:
                if self._telling.get(node) or self._tells_release(node):
                    self._telling[test] = True
                    break
                sources = [each for each in self._sources(node) if each not in seen and each not in self._harmless]
                seen.update(sources)
                pending += sources
            else:
                self._telling[test] = False
                self._harmless |= seen
        return self._telling[test]

    def _tells_release(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(func=ast.Name(id=function), args=[owner, *_]) if function in _PROBES:
                return (self._references.dotted(owner) or "").partition(".")[0] == "mindspore"
            case ast.Name(ctx=ast.Store()):
                # A flag that says whether an import worked.
                statement = self._references.parents[node]
                block = self._references.parents[statement]
                return isinstance(block, ast.ExceptHandler) or _forgives(block, statement)
            case ast.Name() | ast.Attribute() if name := self._references.dotted(node):
                package = name.partition(".")[0]
                return f"{name}.".startswith(_TELLING) or not (
                    package in sys.stdlib_module_names or package == "mindspore"
                )
        return False

    def _sources(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that this one takes its value from."""
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                parent = self._references.parents.get(node)
                while isinstance(parent, ast.Tuple | ast.List | ast.Starred):
                    parent = self._references.parents[parent]
                if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr) and parent.value:
                    yield parent.value
                    if isinstance(block := self._references.parents[parent], ast.If):
                        yield block.test
                return
            case ast.Name() if node in self._references.parents:
                yield from (binding.node for binding in self._references.bindings(node) if not binding.imported)
            case ast.Attribute(attr=name):
                yield from self._stores.get(name, ())
            case ast.ClassDef():
                return
        yield from (child for child in ast.iter_child_nodes(node) if child in self._references.parents)

    @cached_property
    def _stores(self) -> dict[str, list[ast.Attribute]]:
        stores = defaultdict(list)
        for node in self._references.attributes:
            if isinstance(node.ctx, ast.Store):
                stores[node.attr].append(node)
        return stores


def _leaves(statement: ast.AST) -> bool:
    return isinstance(statement, ast.If) and any(
        isinstance(each, _LEAVING) for each in statement.body + statement.orelse
    )


def _forgives(parent: ast.AST, child: ast.AST) -> bool:
    match parent:
        case ast.Try() if child not in parent.finalbody:
            return any(handler.type is None or _is_caught(handler.type) for handler in parent.handlers)
        case ast.With() if child in parent.body:
            # As in `with suppress(ImportError)`.
            return any(_is_caught(item.context_expr) for item in parent.items)
    return False


def _is_caught(errors: ast.expr) -> bool:
    return any(isinstance(node, ast.Name) and node.id in _CAUGHT for node in ast.walk(errors))
