"""Habits from PyTorch that work eagerly and stop the compiler."""

from __future__ import annotations

from collections.abc import Sequence

from astroid import nodes

from msgraphlint.fixes.effects import is_pure
from msgraphlint.fixes.imports import top_level_before
from msgraphlint.fixes.names import free_names, fresh_name
from msgraphlint.fixes.proposal import After, Before, Change, Code, Instead, Proposal, Rename, Replace
from msgraphlint.fixes.template import can_move, plan_replace
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.bindings import STAR
from msgraphlint.syntax.globals import names_of_file
from msgraphlint.syntax.trees import (
    contains,
    end_of,
    function_of,
    in_formatted_string,
    is_elif,
    plain_arguments,
    siblings_of,
    start_of,
    statement_of,
    walk,
)


def _listed(arguments: Sequence[nodes.NodeNG]) -> tuple[list[str], dict[str, nodes.NodeNG]]:
    """The arguments as pieces of a template, and its parts."""
    pieces = [f"{'*' * isinstance(one, nodes.Starred)}{{given{at}}}" for at, one in enumerate(arguments)]
    parts = {f"given{at}": one.value if isinstance(one, nodes.Starred) else one for at, one in enumerate(arguments)}
    return pieces, parts


def plan_broadcast_to(node: nodes.Call, source: Source, *, is_shape: bool, is_certain: bool) -> Proposal | None:
    """`x.expand(a, b)` as `x.broadcast_to((a, b))`. With `is_shape`, its one argument holds all the sizes."""
    if not isinstance(node.func, nodes.Attribute) or node.keywords or not node.args or in_formatted_string(node):
        return None
    message = Message("fix.use", code="broadcast_to")
    if is_shape and not isinstance(node.args[0], nodes.List):
        return Proposal(is_certain, message, [Rename(node.func, "broadcast_to")])
    pieces, parts = _listed(list(node.args[0].get_children()) if is_shape else node.args)
    template = f"{{x}}.broadcast_to(({', '.join(pieces)}{',' * (len(pieces) == 1)}))"
    # `x.expand(*sizes)` may be given a whole shape as its one size.
    is_safe = (is_certain or is_shape) and (len(pieces) > 1 or not pieces[0].startswith("*")) if pieces else False
    return plan_replace(node, source, template, {"x": node.func.expr, **parts}, message, is_safe)


def plan_not_equal(node: nodes.BinOp, source: Source, *, are_bools: bool) -> Proposal | None:
    """`a ^ b` as `a != b`."""
    parts = {"a": node.left, "b": node.right}
    return plan_replace(node, source, "{a} != {b}", parts, Message("fix.use", code="!="), are_bools)


def plan_count_none(node: nodes.Call, source: Source) -> Proposal | None:
    """`xs.count(None)` as the length of a comprehension. Unsafe, as `count` also asks each element for equality."""
    if not isinstance(node.func, nodes.Attribute) or len(plain_arguments(node)) != 1 or function_of(node) is None:
        return None
    if not scopes.is_builtin("len", node):
        return None
    item = fresh_name("item", node)
    template = f"len([1 for {item} in {{items}} if {item} is None])"
    return plan_replace(node, source, template, {"items": node.func.expr}, Message("fix.count-with-is"))


def plan_by_position(node: nodes.Call, source: Source, inputs: Sequence[str], *, is_certain: bool) -> Proposal | None:
    """Drops the keywords, if they name the next inputs in their order."""
    named = [keyword.arg for keyword in node.keywords]
    if named != list(inputs[len(node.args) : len(node.args) + len(named)]):
        return None
    if any(isinstance(argument, nodes.Starred) for argument in node.args):
        return None
    pieces, parts = _listed([*node.args, *(keyword.value for keyword in node.keywords)])
    template = f"{{callee}}({', '.join(pieces)})"
    return plan_replace(node, source, template, {"callee": node.func, **parts}, Message("fix.by-position"), is_certain)


def plan_alias(read: nodes.Name, source: Source) -> Proposal | None:
    """Reads a global under a second name. Unsafe, as code that replaces the global later no longer reaches it."""
    binders = scopes.global_bindings(read.name, read)
    if len(binders) > 1 or scopes.global_bindings(STAR, read) or in_formatted_string(read):
        return None
    if binders and binders[0].parent is not read.root():
        return None
    names = names_of_file(source)
    alias = next(free_names(f"_{read.name.lstrip('_')}", {*names.used, *names.imported}))
    line, holder = Code(f"{alias} = {read.name}"), top_level_before(read, source)[-1]
    place = After(binders[0], line) if binders else Before(holder, line)
    method = function_of(read)
    reads = [node for node in walk(method or read) if isinstance(node, nodes.Name) and node.name == read.name]
    return Proposal(False, Message("fix.alias", name=alias), [place, *(Rename(node, alias) for node in reads)])


def plan_lambda(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """`partial(f, k=1)` as a lambda. Unsafe: that cannot be pickled, and works out its arguments at each call."""
    if not (isinstance(node, nodes.Call) and node.args) or not all(keyword.arg for keyword in node.keywords):
        return None
    # A local variable may have changed by the time of the call.
    names = [part for given in (*node.args, *node.keywords) for part in walk(given) if isinstance(part, nodes.Name)]
    if any(len(scopes.bindings(name.name, name)) > 1 or _is_set_in_loop(name) for name in names):
        return None
    rest, options = (next(free_names(hint, scopes.names_near(node))) for hint in ("args", "kwargs"))
    pieces, parts = _listed(node.args)
    keywords = {f"named{at}": keyword for at, keyword in enumerate(node.keywords)}
    given = [*pieces[1:], f"*{rest}", *(f"{one.arg}={{{field}}}" for field, one in keywords.items()), f"**{options}"]
    template = f"lambda *{rest}, **{options}: {pieces[0]}({', '.join(given)})"
    parts |= {field: keyword.value for field, keyword in keywords.items()}
    return None if pieces[0].startswith("*") else plan_replace(node, source, template, parts, Message("fix.lambda"))


def _is_set_in_loop(name: nodes.Name) -> bool:
    around = (outer for bound in scopes.bindings(name.name, name) for outer in bound.node_ancestors())
    return scopes.binder_of(name) is not None or any(isinstance(outer, nodes.For | nodes.While) for outer in around)


def plan_local_instead(target: nodes.NodeNG, source: Source) -> Proposal | None:
    """`self.t = value` as a local variable for the rest of the method. Unsafe, as the Cell no longer keeps it."""
    statement, method = target.parent, function_of(target)
    if not (isinstance(statement, nodes.Assign) and statement.targets == [target] and statement.parent is method):
        return None
    written = target.as_string()
    if statement.value.as_string() == written:
        return Proposal(False, Message("fix.remove-assignment"), [Instead(statement)])
    uses = [node for node in walk(method or statement) if isinstance(node, nodes.Attribute | nodes.AssignAttr)]
    uses = [node for node in uses if node.as_string() == written and node is not target]
    if any(isinstance(node, nodes.AssignAttr) for node in uses) or not can_move(uses):
        return None
    local = Code(next(free_names(written.rpartition(".")[2], scopes.names_near(target))))
    later: list[Change] = [Replace(node, local) for node in uses if start_of(node) >= end_of(statement)]
    return Proposal(False, Message("fix.local-variable"), [Replace(target, local), *later])


def plan_drop_check(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Removes an `if` that only raises, and whose test holds the node. Unsafe, as wrong input then fails later."""
    match statement_of(node):
        case nodes.If(body=[nodes.Raise()], orelse=[]) as check if not is_elif(check) and len(siblings_of(check)) > 1:
            is_all = not contains(check.test, nodes.BoolOp, nodes.NamedExpr)
            return Proposal(False, Message("fix.remove-check"), [Instead(check)]) if is_all else None
    return None


def plan_keyword_pop(node: nodes.Call, source: Source) -> Proposal | None:
    """`kwargs.pop("k", d)` as `get`, and a new `kwargs` without that key. Safe if nothing else holds the old dict."""
    match node.func, plain_arguments(node):
        case nodes.Attribute(expr=nodes.Name(name=name)), [nodes.Const(value=str()) as key, *default] if (
            len(default) < 2
        ):
            statement = node.parent
        case _:
            return None
    if not (isinstance(statement, nodes.Assign | nodes.Expr) and can_move([node])):
        return None
    label, value = (next(free_names(hint, scopes.names_near(node))) for hint in ("key", "value"))
    rest = Code(
        f"{name} = {{{{{label}: {value} for {label}, {value} in {name}.items() if {label} != {{k}}}}}}",
        {"k": key.as_string()},
    )
    reads = [other for other in scopes.mentions(name, node) if isinstance(other, nodes.Name)]
    safe = scopes.is_private(name, node) and all(map(_keeps_no_hold, reads))
    changes: list[Change]
    if isinstance(statement, nodes.Expr):
        changes, safe = [Instead(statement, rest)], safe and all(map(is_pure, default))
    elif any(getattr(part, "name", None) == name for target in statement.targets for part in walk(target)):
        return None
    else:
        read = Rename(node.func, "get") if default else Replace(node, Code(f"{name}[{{k}}]", {"k": key}))
        changes = [read, After(statement, rest)]
    return Proposal(safe, Message("fix.without-key"), changes)


def _keeps_no_hold(read: nodes.Name) -> bool:
    match read.parent:
        case nodes.Keyword(arg=None) | nodes.Subscript() | nodes.Compare():
            return True
        case nodes.Attribute(attrname="items", parent=nodes.Call(parent=nodes.Comprehension(parent=nodes.DictComp()))):
            return True
    return isinstance(read.parent, nodes.Attribute) and read.parent.attrname in ("get", "pop", "copy")
