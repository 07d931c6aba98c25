"""Calls of builtins, `math` and methods that have an equal which compiles. Callers know what is being called."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.blocks import place_ahead_of
from msgraphlint.rewrites.effects import is_pure
from msgraphlint.rewrites.lists import is_unshared
from msgraphlint.rewrites.precedence import standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.template import in_formatted_string, plan_replace
from msgraphlint.rewrites.text import edit, end, integer_of, loses_comment, text_of
from msgraphlint.source import Source


def _arguments(node: nodes.NodeNG) -> list[nodes.NodeNG]:
    """The arguments of a call that has plain positional ones only."""
    if not isinstance(node, nodes.Call) or node.keywords or any(isinstance(a, nodes.Starred) for a in node.args):
        return []
    return list(node.args)


def _displayed(node: nodes.NodeNG) -> dict[str, nodes.NodeNG]:
    """The items of a list or tuple display without stars, as template parts."""
    if not isinstance(node, nodes.Tuple | nodes.List) or any(isinstance(item, nodes.Starred) for item in node.elts):
        return {}
    return {f"item{number}": item for number, item in enumerate(scope.children(node))}


def _is_test(node: nodes.NodeNG) -> bool:
    match parent := node.parent:
        case nodes.If() | nodes.While() | nodes.IfExp() | nodes.Assert():
            return parent.test is node
        case nodes.BoolOp():
            return _is_test(parent)
    return isinstance(parent, nodes.UnaryOp) and parent.op == "not"


def _consumer(node: nodes.NodeNG) -> nodes.NodeNG | None:
    """What runs through an iterator once and keeps no hold of it."""
    match parent := node.parent:
        case nodes.For() | nodes.Starred():
            return parent
        case nodes.Comprehension() if parent.iter is node:
            return parent.parent
        case nodes.Call() if scope.calls_builtin(parent, "enumerate", "zip"):
            return _consumer(parent)
    return parent if scope.calls_builtin(parent, "tuple", "list", "sum") else None


def plan_reversed(
    node: nodes.Call, source: Source, *, is_tuple: bool = False, is_list: bool = False
) -> Proposal | None:
    """`reversed(xs)` as `xs[::-1]`. A display or range needs no fact."""
    if len(arguments := _arguments(node)) != 1:
        return None
    items, consumer = arguments[0], _consumer(node)
    is_range = scope.calls_builtin(items, "range")
    fixed = is_tuple or is_range or isinstance(items, nodes.Tuple | nodes.List | nodes.ListComp)
    # `reversed` sees the changes that the loop makes to a list, and a slice does not.
    untouched = consumer is not None and not any(
        type(other) is type(items) and other is not items and text_of(other, source) == text_of(items, source)
        for other in scope.walk(consumer)
    )
    is_new = isinstance(items, nodes.BinOp) or isinstance(getattr(items, "slice", None), nodes.Slice)
    is_alone = is_new or (isinstance(items, nodes.Name) and is_unshared(items.name, node, source))
    safe = consumer is not None and (fixed or (is_list and untouched and is_alone))
    return plan_replace(node, source, "{items}[::-1]", {"items": items}, "Use a reversed slice", safe)


def plan_sqrt(node: nodes.Call, source: Source, *, is_number: bool = False) -> Proposal | None:
    """`math.sqrt(c)` as `c ** 0.5`. Safe for a Python number; a tensor would stay a tensor."""
    if len(arguments := _arguments(node)) != 1:
        return None
    return plan_replace(node, source, "{c} ** 0.5", {"c": arguments[0]}, "Use `** 0.5`", is_number)


def plan_abs(node: nodes.Call, source: Source, *, is_tensor: bool = False, is_number: bool = False) -> Proposal | None:
    """`abs(t)` as `t.abs()`, and of a real number as a conditional expression."""
    if len(arguments := _arguments(node)) != 1 or not (is_tensor or is_number):
        return None
    value = arguments[0]
    if is_tensor:
        return plan_replace(node, source, "{t}.abs()", {"t": value}, "Use the tensor's `abs`", True)
    if (literal := integer_of(value)) is not None:
        return plan_replace(node, source, str(abs(literal)), {}, "Write the value", True)
    # `0 - n` rather than `-n`, so that neither zero comes out negative.
    return plan_replace(node, source, "{n} if {n} > 0 else 0 - {n}", {"n": value}, "Test the sign", is_pure(value))


def plan_extremum(node: nodes.Call, source: Source, *, tensors: bool = False) -> Proposal | None:
    """`max(a, b)` or `min(a, b)` as a conditional expression, with Python's choice on a tie or NaN.

    `tensors` says that methods such as `sum` and `max` in the arguments are those of tensors.
    """
    if len(arguments := _arguments(node)) != 2 or not scope.calls_builtin(node, "max", "min"):
        return None
    template = f"{{b}} if {{b}} {'>' if scope.calls_builtin(node, 'max') else '<'} {{a}} else {{a}}"
    safe = all(is_pure(argument, tensors=tensors) for argument in arguments)
    return plan_replace(node, source, template, dict(zip("ab", arguments, strict=True)), "Compare the two", safe)


def plan_sum(node: nodes.Call, source: Source, *, is_numeric: bool = False) -> Proposal | None:
    """`sum([a, b])` as `a + b`, and the sum of any other sequence as a loop.

    The leading `0 +` turns Booleans into integers, so it stays unless the items are known to be `is_numeric`.
    """
    arguments = _arguments(node)
    if len(arguments) != 1 or not scope.calls_builtin(node, "sum"):
        return None
    if parts := _displayed(arguments[0]):
        terms = [f"{{{field}}}" for field in parts]
        template = " + ".join(terms if is_numeric and len(terms) > 1 else ["0", *terms])
        return plan_replace(node, source, template, parts, "Add the items with `+`", True)
    place = place_ahead_of(node, source)
    if place is None or loses_comment(node, source, arguments) or scope.contains(node, nodes.NamedExpr):
        return None

    def build() -> list[Edit]:
        total, term = scope.fresh_name("subtotal", node, source), scope.fresh_name("term", node, source)
        loop = [f"for {term} in {standalone(arguments[0], source)}:", f"{place.unit}{total} = {total} + {term}"]
        return place.hoist([f"{total} = 0", *loop], node, total)

    return Proposal(not scope.inspects_variables(node, source), "Add the items in a loop", build)


def plan_all_or_any(node: nodes.Call, source: Source, *, tensors: bool = False) -> Proposal | None:
    """`all((a, b))` as `a and b`, and `any` with `or`. Safe if the items that may be skipped have no effects."""
    arguments = _arguments(node)
    parts = _displayed(arguments[0]) if len(arguments) == 1 and scope.calls_builtin(node, "all", "any") else {}
    if not parts:
        return None
    word = "and" if scope.calls_builtin(node, "all") else "or"
    template = f" {word} ".join(f"{{{field}}}" for field in parts)
    safe = all(is_pure(item, tensors=tensors) for item in list(parts.values())[1:])
    template = template if _is_test(node) else f"True if {template} else False"
    return plan_replace(node, source, template, parts, f"Join the tests with `{word}`", safe)


def plan_bool(node: nodes.Call, source: Source) -> Proposal | None:
    """`if bool(t)` as `if t`."""
    if len(arguments := _arguments(node)) != 1 or not scope.calls_builtin(node, "bool"):
        return None
    template = "{t}" if _is_test(node) else "True if {t} else False"
    return plan_replace(node, source, template, {"t": arguments[0]}, "Test the value itself", True)


def plan_dict_call(node: nodes.Call, source: Source) -> Proposal | None:
    """`dict(a=x)` as `{"a": x}`."""
    if node.args or not scope.calls_builtin(node, "dict") or not all(keyword.arg for keyword in node.keywords):
        return None
    parts = {f"value{number}": keyword.value for number, keyword in enumerate(node.keywords)}
    items = (f'"{keyword.arg}": {{{field}}}' for keyword, field in zip(node.keywords, parts, strict=True))
    return plan_replace(node, source, "{{" + ", ".join(items) + "}}", parts, "Use a dict display", True)


def plan_dict_get(node: nodes.Call, source: Source) -> Proposal | None:
    """A dict's `d.get(k, default)` as a conditional expression."""
    arguments = _arguments(node)
    if not isinstance(node.func, nodes.Attribute) or node.func.attrname != "get" or len(arguments) not in (1, 2):
        return None
    parts = dict(zip(("d", "key", "default"), (node.func.expr, *arguments), strict=False))
    default = "{default}" if "default" in parts else "None"
    template = f"{{d}}[{{key}}] if {{key}} in {{d}} else {default}"
    return plan_replace(node, source, template, parts, "Use a subscript", all(map(is_pure, parts.values())))


def plan_swapaxes(node: nodes.Call, source: Source, *, rank: int | None = None) -> Proposal | None:
    """`x.transpose(a, b)` as `x.swapaxes(a, b)`.

    On a matrix `transpose(0, 1)` can mean the order of the axes, which changes nothing, so that needs the `rank`.
    """
    arguments = _arguments(node)
    if not isinstance(node.func, nodes.Attribute) or node.func.attrname != "transpose" or len(arguments) != 2:
        return None
    if in_formatted_string(node):
        return None
    axes = [integer_of(argument) for argument in arguments]
    beyond_matrix = (rank or 0) > 2 or any(axis is not None and not -2 <= axis < 2 for axis in axes)
    safe = beyond_matrix or (axes[0] in (1, -1) and axes[1] in (0, -2))
    stop = end(node.func, source)
    return Proposal(safe, "Use `swapaxes`", lambda: [edit(source, stop - len("transpose"), stop, "swapaxes")])
