"""Chained comparisons, and displays with sets or stars."""

from __future__ import annotations

from itertools import groupby, pairwise

from astroid import nodes
from astroid.const import Context

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.assignments import plan_variable
from msgraphlint.rewrites.blocks import place_ahead_of
from msgraphlint.rewrites.effects import commutes, is_pure
from msgraphlint.rewrites.precedence import fill, standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.template import in_formatted_string, plan_replace
from msgraphlint.rewrites.text import edit, end, loses_comment, masked, start, text_of
from msgraphlint.source import Source


def plan_chained_comparison(node: nodes.Compare, source: Source, *, tensors: bool = False) -> Proposal | None:
    """`a < b < c` as `a < b and b < c`. A `b` with a call gets a variable first, and the next pass splits the chain.

    `tensors` says that methods such as `sum` and `max` in the operands are those of tensors.
    """
    if len(node.ops) < 2:
        return None
    operands = [node.left, *(operand for _, operand in node.ops)]
    impure = [operand for operand in operands[1:-1] if not is_pure(operand, tensors=tensors)]
    if impure == [operands[1]] and (proposal := plan_variable(operands[1], source, "middle")):
        return proposal
    parts = {f"operand{number}": operand for number, operand in enumerate(operands)}
    links = (f"{{{left}}} {op} {{{right}}}" for (left, right), (op, _) in zip(pairwise(parts), node.ops, strict=True))
    return plan_replace(node, source, " and ".join(links), parts, "Join single comparisons with `and`", not impure)


def plan_set_membership(node: nodes.Set, source: Source, *, is_scalar: bool = False) -> Proposal | None:
    """`x in {a, b}` as `x in (a, b)`. Safe if `x` and the items are numbers, strings or dtypes: tensors hash by id."""
    match node.parent:
        case nodes.Compare(ops=[*_, ("in" | "not in", last)]) if last is node and not in_formatted_string(node):
            first, stop = start(node, source), end(node, source)
        case _:
            return None
    needs_comma = len(node.elts) == 1 and "," not in masked(source.text[end(scope.children(node)[0], source) : stop])
    closing = ",)" if needs_comma else ")"
    return Proposal(
        is_scalar, "Use a tuple", lambda: [edit(source, first, first + 1, "("), edit(source, stop - 1, stop, closing)]
    )


def plan_starred_display(
    node: nodes.Tuple | nodes.List, source: Source, *, is_tuple: bool = False, is_list: bool = False
) -> Proposal | None:
    """`(1, *shape)` as `(1,) + shape`. The facts are about all starred values; without one, they are converted."""
    kind = "tuple" if isinstance(node, nodes.Tuple) else "list"
    same_kind = is_tuple if kind == "tuple" else is_list
    stars = [item for item in node.elts if isinstance(item, nodes.Starred)]
    if not stars or node.ctx != Context.Load:
        return None
    if not same_kind and not scope.is_builtin(kind, node):
        return None
    parts = {
        f"item{n}": item.value if isinstance(item, nodes.Starred) else item
        for n, item in enumerate(scope.children(node))
    }
    terms = []
    for starred, run in groupby(parts, key=lambda field: isinstance(parts[field].parent, nodes.Starred)):
        fields = [f"{{{field}}}" for field in run]
        if starred:
            terms += fields if same_kind else [f"{kind}({field})" for field in fields]
        elif kind == "tuple":
            terms.append(f"({', '.join(fields)}{',' * (len(fields) == 1)})")
        else:
            terms.append(f"[{', '.join(fields)}]")
    shares_list = same_kind and kind == "list"
    if shares_list and len(terms) == 1:
        terms = [f"{terms[0]}[:]"]
    # `+` reads its left list only after the right operand has run, which could have changed it.
    safe = not (shares_list and node.elts[0] is stars[0]) or all(map(is_pure, list(parts.values())[1:]))
    return plan_replace(node, source, " + ".join(terms), parts, "Concatenate with `+`", safe)


def plan_dict_merge(node: nodes.Dict, source: Source, *, is_dict: bool = False) -> Proposal | None:
    """`{**a, key: value}` as item assignments. Safe if every value after `**` is a dict."""
    items = list(zip(scope.children(node)[::2], scope.children(node)[1::2], strict=True))
    merges = any(isinstance(key, nodes.DictUnpack) for key, _ in items)
    place = place_ahead_of(node, source) if merges and not scope.contains(node, nodes.NamedExpr) else None
    if place is None or loses_comment(node, source, [value for _, value in items]):
        return None
    pairs = [(key, value) for key, value in items if not isinstance(key, nodes.DictUnpack)]

    def build() -> list[Edit]:
        name, key_name, value_name = (scope.fresh_name(hint, node, source) for hint in ("merged", "name", "entry"))
        lines = [f"{name} = {{}}"]
        for key, value in items:
            if isinstance(key, nodes.DictUnpack):
                lines.append(f"for {key_name}, {value_name} in {fill('{d}.items()', {'d': text_of(value, source)})}:")
                lines.append(f"{place.unit}{name}[{key_name}] = {value_name}")
            else:
                lines.append(f"{name}[{standalone(key, source)}] = {standalone(value, source)}")
        return place.hoist(lines, node, name)

    in_order = all(commutes([value], [key], source) for key, value in pairs)
    return Proposal(
        is_dict and in_order and not scope.inspects_variables(node, source), "Copy the items in a loop", build
    )


def plan_dict_keys(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Iterates over `d.keys()` instead of `d`, which the caller knows to be a dict."""
    return plan_replace(node, source, "{d}.keys()", {"d": node}, "Iterate over `.keys()`", True)
