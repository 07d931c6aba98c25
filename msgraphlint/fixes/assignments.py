"""Assignments in forms that graph mode lacks, and assignments that it needs."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.fixes.effects import can_go_ahead, has_room_before, is_pure, is_stable
from msgraphlint.fixes.names import fresh_name
from msgraphlint.fixes.proposal import AsTuple, Before, Code, Instead, Proposal
from msgraphlint.fixes.template import can_move, hoisted
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.trees import children, contains, function_of, start_of


def plan_annotation(node: nodes.AnnAssign, source: Source) -> Proposal | None:
    """`y: T = v` as `y = v`, and a bare `y: T` as `pass`. Python does not evaluate annotations in a function."""
    if function_of(node) is None:
        return None
    message = Message("fix.remove-annotation")
    if node.value is not None:
        code = Code("{target} = {value}", {"target": node.target, "value": node.value})
        return Proposal(True, message, [Instead(node, code)])
    if not isinstance(node.target, nodes.AssignName):
        return Proposal(is_pure(node.target), message, [Instead(node, Code("pass"))])
    name = node.target.name
    is_bound = any(not _is_bare_annotation(binding) for binding in scopes.bindings(name, node))
    if is_bound or all(map(_is_bare_annotation, scopes.mentions(name, node))):
        return Proposal(True, message, [Instead(node, Code("pass"))])
    # The annotation alone makes the name local. None may undo what an inner function has assigned by then.
    return Proposal(False, message, [Instead(node, Code(f"{name} = None"))])


def _is_bare_annotation(mention: nodes.NodeNG) -> bool:
    parent = mention.parent
    return isinstance(parent, nodes.AnnAssign) and parent.target is mention and parent.value is None


def plan_walrus(node: nodes.NamedExpr, source: Source) -> Proposal | None:
    """Moves `name := value` before its statement, where that keeps the order of evaluation."""
    name = node.target.as_string()
    if not can_go_ahead(node, source, changed=name):
        return None
    changes = hoisted(node, Code(f"{name} = {{value}}", {"value": node.value}), name)
    return Proposal(True, Message("fix.assign-before", name=name), changes)


def plan_variable(node: nodes.NodeNG, source: Source, hint: str = "value") -> Proposal | None:
    """Gives an expression a variable of its own: old releases evaluate `np.ones(shape)`, but not `np.ones(x.shape)`."""
    if not can_go_ahead(node, source) or not can_move([node]) or contains(node, nodes.NamedExpr):
        return None
    name = fresh_name(hint, node)
    changes = hoisted(node, Code(f"{name} = {{value}}", {"value": node}), name)
    return Proposal(not scopes.inspects_variables(node), Message("fix.variable-first"), changes)


def plan_list_target(node: nodes.List, source: Source) -> Proposal | None:
    """The target `[a, b]` as `a, b`."""
    return Proposal(True, Message("fix.unpack-into-tuple"), [AsTuple(node)]) if node.elts else None


def plan_starred_target(
    node: nodes.Assign, source: Source, *, is_list: bool = False, is_tuple: bool = False, call_list: bool = True
) -> Proposal | None:
    """`first, *rest = value` with indices and a slice. The facts are about `value`, and a display needs none.

    `rest` is a list, so the slice of a tuple goes through `list(...)`, unless `call_list` is off (unsafe).
    """
    match node.targets:
        case [nodes.Tuple() | nodes.List() as pattern] if function_of(node):
            targets = children(pattern)
            stars = [index for index, target in enumerate(targets) if isinstance(target, nodes.Starred)]
        case _:
            return None
    if not stars:
        return None
    before, after = stars[0], len(targets) - stars[0] - 1
    targets = [target.value if isinstance(target, nodes.Starred) else target for target in targets]
    parts: dict[str, nodes.NodeNG | str] = {f"target{number}": target for number, target in enumerate(targets)}
    names = ", ".join(f"{{{field}}}" for field in parts)
    message, value = Message("fix.unpack-without-star"), node.value
    if isinstance(value, nodes.Tuple | nodes.List) and not any(isinstance(item, nodes.Starred) for item in value.elts):
        if len(value.elts) < before + after:
            return None
        given = {f"item{number}": item for number, item in enumerate(children(value))}
        items, stop = [f"{{{field}}}" for field in given], len(given) - after
        values = [*items[:before], f"[{', '.join(items[before:stop])}]", *items[stop:]]
        return Proposal(True, message, [Instead(node, Code(f"{names} = {', '.join(values)}", {**parts, **given}))])
    if not (is_list or is_tuple):
        return None
    lines, parts["value"], parts["s"] = [], value, value
    if not (is_pure(value) and is_stable(value, source)):
        parts["s"] = fresh_name("parts", node, lambda other: contains(other, nodes.Starred))
        lines.append("{s} = {value}")
    unread = isinstance(starred := targets[before], nodes.AssignName) and not scopes.is_read(starred.name, node)
    rest = f"{{s}}[{before or ''}:{-after or ''}]"
    if is_tuple and call_list and not unread:
        if not scopes.is_builtin("list", node):
            return None
        rest = f"list({rest})"
    values = [*(f"{{s}}[{index}]" for index in range(before)), rest, *(f"{{s}}[{i}]" for i in range(-after, 0))]
    lines.append(f"{names} = {', '.join(values)}")
    safe = (is_list or call_list or unread) and not scopes.inspects_variables(node)
    return Proposal(safe, message, [Instead(node, Code("\n".join(lines), parts))])


def plan_predefine(node: nodes.Name, source: Source) -> Proposal | None:
    """`y = None` ahead of the loop or branch that first binds the name which `node` reads.

    It goes at the function's top level, where it cannot undo an assignment of an earlier pass of some loop.
    """
    function, name = function_of(node), node.name
    found = scopes.bindings(name, node)
    if function is None or not found or scopes.is_declared(name, node):
        return None
    first = next(outer for outer in (found[0], *found[0].node_ancestors()) if outer.parent is function)
    is_compound = isinstance(first, nodes.If | nodes.For | nodes.While | nodes.With | nodes.Try)
    if not is_compound or not has_room_before(first) or start_of(node) < start_of(first):
        return None
    if all(_always_reads(getattr(bound.parent, "value", None), name) for bound in found):
        # The name never gets a first value, in any mode. None would only hide that.
        return None
    safe = not scopes.inspects_variables(node) and not contains(function, nodes.Try)
    return Proposal(safe, Message("fix.none-first", name=name), [Before(first, Code(f"{name} = None"))])


def _always_reads(node: nodes.NodeNG | None, name: str) -> bool:
    match node:
        case nodes.Name():
            return bool(node.name == name)
        case nodes.IfExp():
            return _always_reads(node.test, name) or all(_always_reads(side, name) for side in (node.body, node.orelse))
        case nodes.BoolOp():
            return _always_reads(node.values[0], name)
        case None | nodes.Lambda() | nodes.ComprehensionScope():
            return False
    return any(_always_reads(child, name) for child in children(node))
