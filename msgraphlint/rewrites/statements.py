"""`assert`, `del`, `import`, dead code and a missing `return`."""

from __future__ import annotations

import builtins
import re
import sys

from astroid import nodes

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.blocks import place_of, plan_statements, siblings_of
from msgraphlint.rewrites.effects import survives_exception
from msgraphlint.rewrites.imports import add_imports, bindings, top_statement
from msgraphlint.rewrites.lists import plan_delete_item
from msgraphlint.rewrites.precedence import fill, standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.text import (
    comments_in,
    edit,
    end,
    insertion,
    line_start,
    line_stop,
    loses_comment,
    masked,
    start,
    text_of,
)
from msgraphlint.source import Source

_QUIET_MODULES = (sys.stdlib_module_names - {"this", "antigravity"}) | {"mindspore", "numpy"}


def plan_assert(node: nodes.Assert, source: Source) -> Proposal | None:
    """`assert test, text` as `if not test: raise AssertionError(text)`."""
    place = place_of(node, source)
    if place is None or loses_comment(node, source, scope.children(node)):
        return None
    lines = [
        f"if {fill('not {test}', {'test': text_of(node.test, source)})}:",
        f"{place.unit}raise AssertionError({standalone(node.fail, source) if node.fail else ''})",
    ]
    return Proposal(scope.is_builtin("AssertionError", node), "Test and raise", lambda: place.replace(lines))


def plan_delete(node: nodes.Delete, source: Source, *, is_list: bool = False, has_pop: bool = False) -> Proposal | None:
    """`del y` as `y = None`; with `is_list`, `del ys[i]` as slices, or as `ys.pop(i)` if the release `has_pop`."""
    if _exit_before(node):
        return plan_dead_code(node, source)
    names = [target.name for target in node.targets if isinstance(target, nodes.DelName)]
    if len(names) < len(node.targets):
        return plan_delete_item(node, source, has_pop=has_pop) if is_list else None
    safe = not scope.inspects_variables(node, source) and not any(scope.is_declared(name, node) for name in names)
    return plan_statements(node, source, [" = ".join([*names, "None"])], [], "Assign None instead", safe)


def _exit_before(statement: nodes.NodeNG) -> nodes.NodeNG | None:
    block = siblings_of(statement)
    exits = nodes.Return | nodes.Raise | nodes.Break | nodes.Continue
    return next((earlier for earlier in block[: block.index(statement)] if isinstance(earlier, exits)), None)


def plan_dead_code(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Removes a statement that follows a `return` or the like, with the rest of its block. Comments stay."""
    leaving = _exit_before(node)
    place = place_of(leaving, source) if leaving else None
    if leaving is None or place is None:
        return None
    block = siblings_of(node)
    dead = block[block.index(leaving) + 1 :]
    # Code that never runs still makes a function a generator, and a name global or local.
    if any(scope.contains(statement, nodes.Yield, nodes.Global, nodes.Nonlocal) for statement in dead):
        return None
    first, last = end(leaving, source), line_stop(source, end(block[-1], source))
    if dead[0].lineno != leaving.end_lineno and "\\" not in masked(source.text[first : line_stop(source, first)]):
        first = line_stop(source, first)
    comments = "".join(place.line_break + comment for comment in comments_in(source.text[first:last]))
    return Proposal(True, "Remove the code that never runs", lambda: [edit(source, first, last, comments)])


def plan_final_return(node: nodes.FunctionDef, source: Source) -> Proposal | None:
    """Ends a function, whose body is built, with the `return None` that Python implies."""
    if not node.body or isinstance(last := node.body[-1], nodes.Return):
        return None
    place = place_of(last, source)
    stop = line_stop(source, end(last, source))
    if place is None or place.gaps or "\\" in masked(source.text[end(last, source) : stop]):
        return None
    return Proposal(True, "Add `return None`", lambda: [insertion(source, stop, f"{place.line_break}return None")])


def plan_move_import(node: nodes.Import | nodes.ImportFrom, source: Source) -> Proposal | None:
    """Moves an import to the top of the file. Safe for MindSpore, NumPy and an unconditional standard module."""
    function = scope.function_of(node)
    if function is None or survives_exception(node) or loses_comment(node, source, []):
        return None
    ahead = node.root().body[: node.root().body.index(top_statement(node))]
    present = {binding for statement in ahead for binding in bindings(statement)}
    wanted = set(bindings(node))
    for name, origin in wanted:
        if any(other is not node and not isinstance(other, nodes.Name) for other in scope.mentions(name, node)):
            return None
        rivals = [rival for rival in node.root().locals.get(name, []) if isinstance(rival, nodes.NodeNG)]
        if not all((name, origin) in bindings(rival) for rival in rivals) or _hides_something(name, rivals, node):
            return None
    dotted = isinstance(node, nodes.Import) and any("." in name for name, _ in node.names)
    quiet = all(origin.partition(".")[0] in _QUIET_MODULES for _, origin in wanted)

    def build() -> list[Edit]:
        moved = [add_imports([node.as_string()], node, source)] if dotted or not wanted <= present else []
        return [*moved, _removal(node, source)]

    return Proposal(quiet and node.parent is function, "Move the import to the top of the file", build)


def _hides_something(name: str, rivals: list[nodes.NodeNG], node: nodes.NodeNG) -> bool:
    """Whether a new global would hide a builtin, or may hide what a star import brings."""
    starred = any(bound == "*" for statement in node.root().body for bound, _ in bindings(statement))
    return not rivals and (starred or hasattr(builtins, name))


def _removal(node: nodes.NodeNG, source: Source) -> Edit:
    first, last = start(node, source), end(node, source)
    opening = line_start(source, first)
    rest = re.compile(r"[ \t]*(?:\r\n|\r|\n)").match(source.text, last)
    others = [other for other in siblings_of(node) if not isinstance(other, nodes.Import | nodes.ImportFrom)]
    place = place_of(node, source)
    if rest and others and place and not place.gaps:
        return edit(source, opening, rest.end(), "")
    return edit(source, first, last, "pass")
