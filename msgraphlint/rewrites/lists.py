"""List methods that old releases lack. Callers know that the receiver is a list."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.blocks import place_ahead_of, plan_statements
from msgraphlint.rewrites.precedence import fill, standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.text import integer_of, loses_comment, text_of
from msgraphlint.source import Source

_LIST_METHODS = ("append", "clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse", "sort")


def _makes_list(value: nodes.NodeNG | None) -> bool:
    if isinstance(value, nodes.Subscript):
        return isinstance(value.slice, nodes.Slice)
    return isinstance(value, nodes.List | nodes.ListComp | nodes.BinOp) or scope.calls_builtin(value, "list", "sorted")


def _keeps_to_itself(mention: nodes.NodeNG, change: nodes.NodeNG) -> bool:
    match parent := mention.parent:
        case nodes.Assign(targets=[target]) if target is mention:
            return _makes_list(parent.value)
        case nodes.AugAssign() | nodes.Return() | nodes.BinOp() | nodes.Compare() | nodes.UnaryOp():
            return True
        case nodes.If() | nodes.While() | nodes.Subscript() | nodes.Starred(parent=nodes.Call()):
            return True
        case nodes.Attribute(attrname=method, parent=nodes.Call() as call):
            return method in _LIST_METHODS and call.func is parent
        case nodes.For() if isinstance(mention, nodes.Name):
            return not parent.parent_of(change)
    return scope.calls_builtin(parent, "len", "tuple", "list", "sorted", "sum")


def is_unshared(name: str, change: nodes.NodeNG, source: Source) -> bool:
    """Whether only this variable can hold its list when `change` runs, so that a changed copy is as good."""
    loops = [outer for outer in change.node_ancestors() if isinstance(outer, nodes.For | nodes.While)]
    horizon = source.span(loops[-1] if loops else change)[2:]
    ahead = [
        mention for mention in scope.mentions(name, change) if not mention.lineno or source.span(mention)[:2] < horizon
    ]
    return scope.is_private(name, change) and all(_keeps_to_itself(mention, change) for mention in ahead)


def _local_name(node: nodes.NodeNG) -> str | None:
    """A variable that can be assigned to without making a new one."""
    if isinstance(node, nodes.Name) and not scope.binder_of(node) and scope.is_local(node.name, node):
        return str(node.name)
    return None


def _without(name: str, index: int) -> str:
    if index in (0, -1):
        return f"{name} = {name}[{'1:' if index == 0 else ':-1'}]"
    return f"{name} = {name}[:{index}] + {name}[{index + 1}:]"


def plan_extend(node: nodes.Call, source: Source, *, takes_list: bool = False) -> Proposal | None:
    """`ys.extend(more)` as `ys += more`, for a display or if it `takes_list`: compiled `+=` accepts nothing else."""
    match node:
        case nodes.Call(func=nodes.Attribute(attrname="extend", expr=owner), args=[more], parent=nodes.Expr() as line):
            name = _local_name(owner)
        case _:
            return None
    if name is None or not (takes_list or isinstance(more, nodes.List | nodes.Tuple | nodes.ListComp)):
        return None
    value = f"[{text_of(more, source)[1:-1]}]" if isinstance(more, nodes.Tuple) else standalone(more, source)
    return plan_statements(line, source, [f"{name} += {value}"], [more], "Use `+=`", not scope.is_declared(name, node))


def plan_reorder(node: nodes.Call, source: Source) -> Proposal | None:
    """`ys.reverse()` as `ys = ys[::-1]`, and `ys.sort(...)` as `ys = sorted(ys, ...)`."""
    if not (isinstance(node.func, nodes.Attribute) and isinstance(node.parent, nodes.Expr)) or node.args:
        return None
    name = _local_name(node.func.expr)
    if name and node.func.attrname == "reverse":
        value = f"{name}[::-1]"
    elif name and node.func.attrname == "sort" and scope.is_builtin("sorted", node):
        value = f"sorted({', '.join([name, *(text_of(keyword, source) for keyword in node.keywords)])})"
    else:
        return None
    safe = is_unshared(name, node, source)
    return plan_statements(node.parent, source, [f"{name} = {value}"], [*node.keywords], "Assign a new list", safe)


def plan_pop(node: nodes.Call, source: Source, *, has_pop: bool = False) -> Proposal | None:
    """`ys.pop()` as an index and a slice; if the release `has_pop`, as a statement of its own before the expression."""
    if not (isinstance(node.func, nodes.Attribute) and node.func.attrname == "pop") or len(node.args) > 1:
        return None
    name, index = _local_name(node.func.expr), integer_of(node.args[0]) if node.args else -1
    if name is None or loses_comment(node, source, []) or not (has_pop or index is not None):
        return None
    statement, place = node.statement(), place_ahead_of(node, source, changed=name)
    direct = node.parent is statement and isinstance(statement, nodes.Assign | nodes.Expr)
    if place is None or (direct and has_pop):
        return None
    safe = (has_pop or is_unshared(name, node, source)) and not scope.inspects_variables(node, source)
    message = "Pop in a statement of its own" if has_pop else "Use an index and a slice"
    shorten = "" if index is None else _without(name, index)
    match statement:
        case nodes.Expr() if direct:
            return plan_statements(statement, source, [shorten], [], message, safe)
        case nodes.Assign(targets=[nodes.AssignName(name=target)]) if direct and target != name:
            return plan_statements(statement, source, [f"{target} = {name}[{index}]", shorten], [], message, safe)

    def build() -> list[Edit]:
        popped = scope.fresh_name("popped", node, source)
        lines = [f"{popped} = {standalone(node, source)}"] if has_pop else [f"{popped} = {name}[{index}]", shorten]
        return place.hoist(lines, node, popped)

    return Proposal(safe, message, build)


def plan_delete_item(node: nodes.Delete, source: Source, *, has_pop: bool = False) -> Proposal | None:
    """`del ys[i]` as slices, or as `ys.pop(i)` if the release `has_pop`."""
    match node.targets:
        case [nodes.Subscript(value=owner, slice=position)] if not isinstance(position, nodes.Slice | nodes.Tuple):
            name, index = _local_name(owner), integer_of(position)
        case _:
            return None
    if name and index is not None and ((unshared := is_unshared(name, node, source)) or not has_pop):
        return plan_statements(node, source, [_without(name, index)], [], "Keep the other items", unshared)
    if name and has_pop:
        line = fill(f"{name}.pop({{index}})", {"index": text_of(position, source)})
        # The index may be a variable that holds a slice.
        return plan_statements(node, source, [line], [position], "Use `pop`", index is not None)
    return None
