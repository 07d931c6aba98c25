"""`assert`, `del`, dead code, a missing `return`, and lines that stand too far left."""

from __future__ import annotations

from collections.abc import Sequence

from astroid import nodes

from msgraphlint.diagnostic import Edit, Span
from msgraphlint.fixes.lists import plan_delete_item
from msgraphlint.fixes.proposal import After, Code, Instead, Proposal
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.layout import indent_of, layout_of
from msgraphlint.syntax.trees import contains, function_of, is_within, siblings_of, walk


def plan_assert(node: nodes.Assert, source: Source) -> Proposal | None:
    """`assert test, text` as `if not test: raise AssertionError(text)`."""
    if function_of(node) is None:
        return None
    code = Code("if not {test}:\n    raise AssertionError({text})", {"test": node.test, "text": node.fail or ""})
    return Proposal(scopes.is_builtin("AssertionError", node), Message("fix.if-and-raise"), [Instead(node, code)])


def plan_delete(node: nodes.Delete, source: Source, *, is_list: bool = False, has_pop: bool = False) -> Proposal | None:
    """`del y` as `y = None`; with `is_list`, `del ys[i]` as slices, or as `ys.pop(i)` if the release `has_pop`."""
    if function_of(node) is None:
        return None
    if _exit_before(node):
        return plan_dead_code(node, source)
    names = [target.name for target in node.targets if isinstance(target, nodes.DelName)]
    if len(names) < len(node.targets):
        return plan_delete_item(node, source, has_pop=has_pop) if is_list else None
    safe = not scopes.inspects_variables(node) and not any(scopes.is_declared(name, node) for name in names)
    return Proposal(safe, Message("fix.assign-none"), [Instead(node, Code(" = ".join([*names, "None"])))])


def _exit_before(statement: nodes.NodeNG) -> nodes.NodeNG | None:
    block = siblings_of(statement)
    exits = nodes.Return | nodes.Raise | nodes.Break | nodes.Continue
    return next((earlier for earlier in block[: block.index(statement)] if isinstance(earlier, exits)), None)


def plan_dead_code(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Removes a statement that follows a `return` or the like, with the rest of its block. Comments stay."""
    leaving = _exit_before(node)
    if leaving is None or function_of(node) is None:
        return None
    block = siblings_of(node)
    dead = block[block.index(leaving) + 1 :]
    # Code that never runs still makes a function a generator, and a name global or local.
    if any(contains(statement, nodes.Yield, nodes.Global, nodes.Nonlocal) for statement in dead):
        return None
    bound = {inner.name for statement in dead for inner in walk(statement) if isinstance(inner, nodes.AssignName)}
    if any(_is_local_through(dead, name) for name in bound):
        return None
    return Proposal(True, Message("fix.remove-dead-code"), [Instead(statement) for statement in dead])


def _is_local_through(dead: list[nodes.NodeNG], name: str) -> bool:
    def is_live(mention: nodes.NodeNG) -> bool:
        return not any(is_within(mention, statement) for statement in dead)

    return any(map(is_live, scopes.mentions(name, dead[0]))) and not any(map(is_live, scopes.bindings(name, dead[0])))


def plan_final_return(node: nodes.FunctionDef, source: Source) -> Proposal | None:
    """Ends a function, whose body is built, with the `return None` that Python implies."""
    if not node.body or isinstance(node.body[-1], nodes.Return):
        return None
    return Proposal(True, Message("fix.return-none"), [After(node.body[-1], Code("return None"))])


def plan_indent(node: nodes.FunctionDef, source: Source, lines: Sequence[int]) -> Proposal | None:
    """Moves comments and continuation lines under the code that they stand in. The lines of a string must stay."""
    layout, edits = layout_of(source), []
    for number in lines:
        if number - 1 not in layout.open_ends:
            return None
        following = (line for line in range(number, (node.end_lineno or 0) + 1) if line in layout.statements)
        model = layout.logical_line(next(following, node.body[-1].lineno or 1)).start
        old, new = (indent_of(source.line(line)) for line in (number, model))
        edits.append(Edit(Span(number, 1, number, len(old) + 1), new))
    return Proposal(True, Message("fix.indent"), (), tuple(edits))
