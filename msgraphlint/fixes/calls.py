"""Calls of builtins, `math` and methods that have an equal which compiles. Callers know what is being called."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.fixes.effects import can_go_ahead, is_pure
from msgraphlint.fixes.lists import is_unshared
from msgraphlint.fixes.names import fresh_name
from msgraphlint.fixes.proposal import Code, Proposal, Rename
from msgraphlint.fixes.template import hoisted, plan_replace
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax.scopes import calls_builtin, inspects_variables, is_builtin
from msgraphlint.syntax.trees import children, contains, in_formatted_string, integer_of, plain_arguments, walk


def _displayed(node: nodes.NodeNG) -> dict[str, nodes.NodeNG]:
    """The items of a list or tuple display without stars, as template parts."""
    if not isinstance(node, nodes.Tuple | nodes.List) or any(isinstance(item, nodes.Starred) for item in node.elts):
        return {}
    return {f"item{number}": item for number, item in enumerate(children(node))}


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
        case nodes.Call() if calls_builtin(parent, "enumerate", "zip"):
            return _consumer(parent)
    return parent if calls_builtin(parent, "tuple", "list", "sum") else None


def plan_reversed(
    node: nodes.Call, source: Source, *, is_tuple: bool = False, is_list: bool = False
) -> Proposal | None:
    """`reversed(xs)` as `xs[::-1]`. A display or range needs no fact."""
    if len(arguments := plain_arguments(node)) != 1:
        return None
    items, consumer = arguments[0], _consumer(node)
    fixed = is_tuple or calls_builtin(items, "range") or isinstance(items, nodes.Tuple | nodes.List | nodes.ListComp)
    is_new = isinstance(items, nodes.BinOp) or isinstance(getattr(items, "slice", None), nodes.Slice)
    # `reversed` sees the changes that the loop makes to a list, and a slice does not.
    is_untouched = (
        isinstance(items, nodes.Name)
        and is_unshared(items.name, node)
        and not any(other is not items and getattr(other, "name", "") == items.name for other in walk(consumer or node))
    )
    safe = consumer is not None and (fixed or (is_list and (is_new or is_untouched)))
    return plan_replace(node, source, "{items}[::-1]", {"items": items}, Message("fix.reversed-slice"), safe)


def plan_sqrt(node: nodes.Call, source: Source, *, is_number: bool = False, has_float: bool = False) -> Proposal | None:
    """`math.sqrt(c)` as `c ** 0.5`. A tensor would stay a tensor, unless the release `has_float` to convert it."""
    if len(arguments := plain_arguments(node)) != 1:
        return None
    converts = not is_number and has_float and is_builtin("float", node)
    template = "float({c}) ** 0.5" if converts else "{c} ** 0.5"
    return plan_replace(
        node, source, template, {"c": arguments[0]}, Message("fix.use", code="** 0.5"), is_number or converts
    )


def plan_abs(node: nodes.Call, source: Source, *, is_tensor: bool = False, is_number: bool = False) -> Proposal | None:
    """`abs(t)` as `t.abs()`, and of a real number as a conditional expression."""
    if len(arguments := plain_arguments(node)) != 1 or not (is_tensor or is_number):
        return None
    value = arguments[0]
    if is_tensor:
        return plan_replace(node, source, "{t}.abs()", {"t": value}, Message("fix.tensor-abs"), True)
    if (literal := integer_of(value)) is not None:
        return plan_replace(node, source, str(abs(literal)), {}, Message("fix.write-value"), True)
    # `0 - n` rather than `-n`, so that neither zero comes out negative.
    return plan_replace(
        node, source, "{n} if {n} > 0 else 0 - {n}", {"n": value}, Message("fix.test-sign"), _can_repeat(value)
    )


def _can_repeat(operand: nodes.NodeNG, *, tensors: bool = False) -> bool:
    """An operand that has a choice of its own would double in size with each level."""
    chooses = any(calls_builtin(inner, "abs") for inner in walk(operand))
    depth = max(sum(isinstance(outer, nodes.IfExp) for outer in inner.node_ancestors()) for inner in walk(operand))
    return is_pure(operand, tensors=tensors) and not chooses and depth < 2


def plan_extremum(node: nodes.Call, source: Source, *, tensors: bool = False) -> Proposal | None:
    """`max(a, b)` or `min(a, b)` as a conditional expression, with Python's choice on a tie or NaN.

    `tensors` says that methods such as `sum` and `max` in the arguments are those of tensors.
    """
    if len(arguments := plain_arguments(node)) != 2 or not calls_builtin(node, "max", "min"):
        return None
    template = f"{{b}} if {{b}} {'>' if calls_builtin(node, 'max') else '<'} {{a}} else {{a}}"
    safe = all(_can_repeat(argument, tensors=tensors) for argument in arguments)
    return plan_replace(node, source, template, dict(zip("ab", arguments, strict=True)), Message("fix.compare"), safe)


def plan_extremum_operator(node: nodes.Call, source: Source) -> Proposal | None:
    """`max(t, 1.0)` as `ops.maximum(t, 1.0)`. Unsafe, as the result is then always a tensor."""
    if len(arguments := plain_arguments(node)) != 2 or not calls_builtin(node, "max", "min"):
        return None
    name = "maximum" if calls_builtin(node, "max") else "minimum"
    parts = dict(zip("ab", arguments, strict=True))
    return plan_replace(node, source, f"{{ops}}.{name}({{a}}, {{b}})", parts, Message("fix.use", code=f"ops.{name}"))


def plan_sum(node: nodes.Call, source: Source) -> Proposal | None:
    """`sum([a, b])` as `0 + a + b`, where the 0 turns Booleans into integers; the sum of anything else as a loop."""
    arguments = plain_arguments(node)
    if len(arguments) != 1 or not calls_builtin(node, "sum"):
        return None
    parts = _displayed(arguments[0])
    # `+` reads an item before the next is evaluated, which could have changed it.
    in_order = all(isinstance(item, nodes.Call) for item in parts.values()) or all(map(is_pure, parts.values()))
    can_loop = can_go_ahead(node, source) and not contains(node, nodes.NamedExpr)
    if parts and (in_order or not can_loop):
        template = " + ".join(["0", *(f"{{{field}}}" for field in parts)])
        return plan_replace(node, source, template, parts, Message("fix.add-with-plus"), in_order)
    if not can_loop:
        return None
    total, term = fresh_name("subtotal", node), fresh_name("term", node)
    loop = Code(f"{total} = 0\nfor {term} in {{items}}:\n    {total} = {total} + {term}", {"items": arguments[0]})
    return Proposal(not inspects_variables(node), Message("fix.add-in-loop"), hoisted(node, loop, total))


def plan_all_or_any(node: nodes.Call, source: Source, *, tensors: bool = False) -> Proposal | None:
    """`all((a, b))` as `a and b`, and `any` with `or`. Safe if the items that may be skipped have no effects."""
    arguments = plain_arguments(node)
    parts = _displayed(arguments[0]) if len(arguments) == 1 and calls_builtin(node, "all", "any") else {}
    if not parts:
        return None
    word = "and" if calls_builtin(node, "all") else "or"
    template = f" {word} ".join(f"{{{field}}}" for field in parts)
    safe = all(is_pure(item, tensors=tensors) for item in list(parts.values())[1:])
    template = template if _is_test(node) else f"True if {template} else False"
    return plan_replace(node, source, template, parts, Message("fix.join-tests", operator=word), safe)


def plan_bool(node: nodes.Call, source: Source) -> Proposal | None:
    """`if bool(t)` as `if t`."""
    if len(arguments := plain_arguments(node)) != 1 or not calls_builtin(node, "bool"):
        return None
    template = "{t}" if _is_test(node) else "True if {t} else False"
    return plan_replace(node, source, template, {"t": arguments[0]}, Message("fix.test-value"), True)


def plan_dict_call(node: nodes.Call, source: Source) -> Proposal | None:
    """`dict(a=x)` as `{"a": x}`."""
    if node.args or not calls_builtin(node, "dict") or not all(keyword.arg for keyword in node.keywords):
        return None
    parts = {f"value{number}": keyword.value for number, keyword in enumerate(node.keywords)}
    items = (f'"{keyword.arg}": {{{field}}}' for keyword, field in zip(node.keywords, parts, strict=True))
    return plan_replace(node, source, "{{" + ", ".join(items) + "}}", parts, Message("fix.dict-literal"), True)


def plan_dict_get(node: nodes.Call, source: Source) -> Proposal | None:
    """A dict's `d.get(k, default)` as a conditional expression."""
    arguments = plain_arguments(node)
    if not isinstance(node.func, nodes.Attribute) or node.func.attrname != "get" or len(arguments) not in (1, 2):
        return None
    parts = dict(zip(("d", "key", "default"), (node.func.expr, *arguments), strict=False))
    default = "{default}" if "default" in parts else "None"
    template = f"{{d}}[{{key}}] if {{key}} in {{d}} else {default}"
    return plan_replace(node, source, template, parts, Message("fix.subscript"), all(map(is_pure, parts.values())))


def plan_swapaxes(node: nodes.Call, source: Source, *, always_swaps: bool = False) -> Proposal | None:
    """`x.transpose(a, b)` as `x.swapaxes(a, b)`.

    For NumPy and old releases, `transpose(0, 1)` is the order of a matrix's axes and changes nothing. Such axes are
    only safe if the receiver `always_swaps`.
    """
    arguments = plain_arguments(node)
    if not isinstance(node.func, nodes.Attribute) or node.func.attrname != "transpose" or len(arguments) != 2:
        return None
    if in_formatted_string(node):
        return None
    axes = [integer_of(argument) for argument in arguments]
    beyond_matrix = any(axis is not None and not -2 <= axis < 2 for axis in axes)
    safe = always_swaps or beyond_matrix or (axes[0] in (1, -1) and axes[1] in (0, -2))
    return Proposal(safe, Message("fix.use", code="swapaxes"), [Rename(node.func, "swapaxes")])
