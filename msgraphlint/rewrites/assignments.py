"""Assignments in forms that graph mode lacks, and assignments that it needs."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.blocks import place_ahead_of, place_of, plan_statements
from msgraphlint.rewrites.effects import is_pure, is_stable
from msgraphlint.rewrites.precedence import fill, standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.text import comments_in, edit, end, loses_comment, masked, start, text_of
from msgraphlint.source import Source


def plan_annotation(node: nodes.AnnAssign, source: Source) -> Proposal | None:
    """`y: T = v` as `y = v`, and a bare `y: T` as `pass`. Python does not evaluate annotations in a function."""
    message = "Remove the annotation"
    if node.value is None:
        return plan_statements(node, source, ["pass"], [], message, isinstance(node.target, nodes.AssignName))
    offset, code = start(node, source), masked(text_of(node, source))
    colon = offset + code.index(":", end(node.target, source) - offset)
    equals = offset + code.index("=", end(node.annotation, source) - offset)
    if scope.function_of(node) is None or comments_in(source.text[colon:equals]):
        return None
    return Proposal(True, message, lambda: [edit(source, colon, equals, " ")])


def plan_walrus(node: nodes.NamedExpr, source: Source) -> Proposal | None:
    """Moves `name := value` before its statement, where that keeps the order of evaluation."""
    name = text_of(node.target, source)
    place = place_ahead_of(node, source, changed=name)
    if place is None or loses_comment(node, source, [node.value]):
        return None
    assignment = f"{name} = {standalone(node.value, source)}"
    return Proposal(True, f"Assign `{name}` before the statement", lambda: place.hoist([assignment], node, name))


def plan_variable(node: nodes.NodeNG, source: Source, hint: str = "value") -> Proposal | None:
    """Gives an expression a variable of its own: old releases evaluate `np.ones(shape)`, but not `np.ones(x.shape)`."""
    place = place_ahead_of(node, source)
    if place is None or isinstance(node, nodes.Starred | nodes.Slice) or scope.contains(node, nodes.NamedExpr):
        return None

    def build() -> list[Edit]:
        name = scope.fresh_name(hint, node, source)
        return place.hoist([f"{name} = {standalone(node, source)}"], node, name)

    return Proposal(not scope.inspects_variables(node, source), "Assign the value to a variable first", build)


def plan_list_target(node: nodes.List, source: Source) -> Proposal | None:
    """The target `[a, b]` as `a, b`."""
    if not node.elts:
        return None
    first, last = start(node, source), end(node, source)
    inside = source.text[first + 1 : last - 1]
    bare = isinstance(node.parent, nodes.Assign) and node.lineno == node.end_lineno and inside == inside.strip()
    comma = (
        ","
        if len(node.elts) == 1 and "," not in masked(source.text[end(scope.children(node)[0], source) : last])
        else ""
    )
    opening, closing = ("", comma) if bare else ("(", comma + ")")
    return Proposal(
        True,
        "Unpack into a tuple of names",
        lambda: [edit(source, first, first + 1, opening), edit(source, last - 1, last, closing)],
    )


def plan_starred_target(
    node: nodes.Assign, source: Source, *, is_list: bool = False, is_tuple: bool = False, call_list: bool = True
) -> Proposal | None:
    """`first, *rest = value` with indices and a slice. The facts are about `value`, and a display needs none.

    `rest` is a list, so the slice of a tuple goes through `list(...)`, unless `call_list` is off (unsafe).
    """
    match node.targets:
        case [nodes.Tuple() | nodes.List() as pattern]:
            targets = scope.children(pattern)
            stars = [index for index, target in enumerate(targets) if isinstance(target, nodes.Starred)]
        case _:
            return None
    if not stars:
        return None
    before, after = stars[0], len(targets) - stars[0] - 1
    targets = [target.value if isinstance(target, nodes.Starred) else target for target in targets]
    names = ", ".join(standalone(target, source) for target in targets)
    message, value = "Unpack without a star", node.value
    if isinstance(value, nodes.Tuple | nodes.List) and not any(isinstance(item, nodes.Starred) for item in value.elts):
        if len(value.elts) < before + after:
            return None
        items = [standalone(item, source) for item in scope.children(value)]
        stop = len(items) - after
        values = [*items[:before], f"[{', '.join(items[before:stop])}]", *items[stop:]]
        return plan_statements(
            node, source, [f"{names} = {', '.join(values)}"], [*targets, *scope.children(value)], message, True
        )
    if not (is_list or is_tuple):
        return None
    lines, sequence = [], text_of(value, source)
    if not (is_pure(value) and is_stable(value, source)):
        sequence = scope.fresh_name("parts", node, source)
        lines.append(f"{sequence} = {standalone(value, source)}")
    unread = isinstance(targets[before], nodes.AssignName) and not any(
        isinstance(other, nodes.Name) for other in scope.mentions(text_of(targets[before], source), node)
    )
    rest = f"{{s}}[{before or ''}:{-after or ''}]"
    if is_tuple and call_list and not unread:
        if not scope.is_builtin("list", node):
            return None
        rest = f"list({rest})"
    templates = [*(f"{{s}}[{index}]" for index in range(before)), rest, *(f"{{s}}[{i}]" for i in range(-after, 0))]
    lines.append(f"{names} = {', '.join(fill(template, {'s': sequence}) for template in templates)}")
    return plan_statements(node, source, lines, [*targets, value], message, is_list or call_list or unread)


def plan_predefine(node: nodes.Name, source: Source) -> Proposal | None:
    """`y = None` ahead of the loop or branch that first binds the name which `node` reads.

    It goes at the function's top level, where it cannot undo an assignment of an earlier pass of some loop.
    """
    function, name = scope.function_of(node), node.name
    bindings = [
        other
        for other in scope.mentions(name, node)
        if not isinstance(other, nodes.Name) and scope.owner_of(other) is function
    ]
    if function is None or not bindings or scope.is_declared(name, node):
        return None
    first = next(outer for outer in (bindings[0], *bindings[0].node_ancestors()) if outer.parent is function)
    compound = isinstance(first, nodes.If | nodes.For | nodes.While | nodes.With | nodes.Try)
    place = place_of(first, source) if compound else None
    if place is None or start(node, source) < start(first, source):
        return None
    safe = not scope.inspects_variables(node, source) and not any(scope.contains(s, nodes.Try) for s in function.body)
    return Proposal(safe, f"Set `{name}` to None beforehand", lambda: place.prepend([f"{name} = None"]))
