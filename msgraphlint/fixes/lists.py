"""List methods that old releases lack. Callers know that the receiver is a list."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.fixes.effects import can_go_ahead
from msgraphlint.fixes.names import fresh_name
from msgraphlint.fixes.proposal import Code, Instead, Parts, Proposal
from msgraphlint.fixes.template import hoisted
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.trees import children, end_of, integer_of, start_of

_LIST_METHODS = ("append", "clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse", "sort")


def _makes_list(value: nodes.NodeNG | None) -> bool:
    if isinstance(value, nodes.Subscript):
        return isinstance(value.slice, nodes.Slice)
    is_written = isinstance(value, nodes.List | nodes.ListComp | nodes.BinOp)
    return is_written or scopes.calls_builtin(value, "list", "sorted")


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
    return scopes.calls_builtin(parent, "len", "tuple", "list", "sorted", "sum")


def is_unshared(name: str, change: nodes.NodeNG) -> bool:
    """Whether only this variable can hold its list when `change` runs, so that a changed copy is as good."""
    loops = [outer for outer in change.node_ancestors() if isinstance(outer, nodes.For | nodes.While)]
    horizon = end_of(loops[-1] if loops else change)
    ahead = [mention for mention in scopes.mentions(name, change) if start_of(mention) < horizon]
    is_own = bool(scopes.bindings(name, change)) and scopes.is_private(name, change)
    return is_own and all(_keeps_to_itself(mention, change) for mention in ahead)


def _local_name(node: nodes.NodeNG) -> str | None:
    """A variable that can be assigned to without making a new one."""
    if isinstance(node, nodes.Name) and not scopes.binder_of(node) and scopes.bindings(node.name, node):
        return str(node.name)
    return None


def _without(name: str, index: int) -> str:
    if index in (0, -1):
        return f"{name} = {name}[{'1:' if index == 0 else ':-1'}]"
    return f"{name} = {name}[:{index}] + {name}[{index + 1}:]"


def _instead(statement: nodes.NodeNG, template: str, parts: Parts, message: Message, safe: bool) -> Proposal:
    return Proposal(safe, message, [Instead(statement, Code(template, parts))])


def plan_extend(node: nodes.Call, source: Source, *, takes_list: bool = False) -> Proposal | None:
    """`ys.extend(more)` as `ys += more`, for a display or if it `takes_list`: compiled `+=` accepts nothing else.

    A graph does not pass the change on to other holders of the list, so a shared one is unsafe.
    """
    match node:
        case nodes.Call(func=nodes.Attribute(attrname="extend", expr=owner), args=[more], parent=nodes.Expr() as line):
            name = _local_name(owner)
        case _:
            return None
    if name is None or not (takes_list or isinstance(more, nodes.List | nodes.Tuple | nodes.ListComp)):
        return None
    value, parts = "{more}", {"more": more}
    if isinstance(more, nodes.Tuple):
        if any(isinstance(item, nodes.Starred) for item in more.elts):
            return None
        parts = {f"item{number}": item for number, item in enumerate(children(more))}
        value = f"[{', '.join(f'{{{field}}}' for field in parts)}]"
    return _instead(line, f"{name} += {value}", parts, Message("fix.use", code="+="), is_unshared(name, node))


def plan_reorder(node: nodes.Call, source: Source) -> Proposal | None:
    """`ys.reverse()` as `ys = ys[::-1]`, and `ys.sort(...)` as `ys = sorted(ys, ...)`."""
    if not (isinstance(node.func, nodes.Attribute) and isinstance(node.parent, nodes.Expr)) or node.args:
        return None
    name, parts = _local_name(node.func.expr), {keyword.arg or "": keyword.value for keyword in node.keywords}
    if name and node.func.attrname == "reverse":
        value = f"{name}[::-1]"
    elif name and node.func.attrname == "sort" and scopes.is_builtin("sorted", node) and "" not in parts:
        value = f"sorted({', '.join([name, *(f'{keyword}={{{keyword}}}' for keyword in parts)])})"
    else:
        return None
    return _instead(node.parent, f"{name} = {value}", parts, Message("fix.new-list"), is_unshared(name, node))


def plan_pop(node: nodes.Call, source: Source, *, has_pop: bool = False) -> Proposal | None:
    """`ys.pop()` as an index and a slice; if the release `has_pop`, as a statement of its own before the expression."""
    if not (isinstance(node.func, nodes.Attribute) and node.func.attrname == "pop") or len(node.args) > 1:
        return None
    name, index = _local_name(node.func.expr), integer_of(node.args[0]) if node.args else -1
    if name is None or not (has_pop or index is not None):
        return None
    statement = node.statement()
    direct = node.parent is statement and isinstance(statement, nodes.Assign | nodes.Expr)
    if not can_go_ahead(node, source, changed=name) or (direct and has_pop):
        return None
    safe = is_unshared(name, node) and not scopes.inspects_variables(node)
    message = Message("fix.pop-in-statement") if has_pop else Message("fix.index-and-slice")
    shorten = "" if index is None else _without(name, index)
    match statement:
        case nodes.Expr() if direct:
            return _instead(statement, shorten, {}, message, safe)
        case nodes.Assign(targets=[nodes.AssignName(name=target)]) if direct and target != name:
            return _instead(statement, f"{target} = {name}[{index}]\n{shorten}", {}, message, safe)
    popped = fresh_name("popped", node)
    lines = f"{popped} = {{call}}" if has_pop else f"{popped} = {name}[{index}]\n{shorten}"
    return Proposal(safe, message, hoisted(node, Code(lines, {"call": node}), popped))


def plan_delete_item(node: nodes.Delete, source: Source, *, has_pop: bool = False) -> Proposal | None:
    """`del ys[i]` as slices, or as `ys.pop(i)` if the release `has_pop`."""
    match node.targets:
        case [nodes.Subscript(value=owner, slice=position)] if not isinstance(position, nodes.Slice | nodes.Tuple):
            name, index = _local_name(owner), integer_of(position)
        case _:
            return None
    if name and index is not None and ((unshared := is_unshared(name, node)) or not has_pop):
        return _instead(node, _without(name, index), {}, Message("fix.keep-other-items"), unshared)
    if name and has_pop:
        # The index may be a variable that holds a slice, and a graph changes no list that is shared.
        return _instead(node, f"{name}.pop({{index}})", {"index": position}, Message("fix.use", code="pop"), False)
    return None
