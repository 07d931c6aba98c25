"""Chained comparisons, and displays with sets or stars."""

from __future__ import annotations

from itertools import groupby, pairwise

from astroid import nodes
from astroid.const import Context

from msgraphlint.fixes.assignments import plan_variable
from msgraphlint.fixes.effects import can_go_ahead, commutes, is_pure
from msgraphlint.fixes.names import fresh_name
from msgraphlint.fixes.proposal import AsTuple, Code, Proposal
from msgraphlint.fixes.template import can_move, hoisted, plan_replace
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax.scopes import inspects_variables, is_builtin
from msgraphlint.syntax.trees import children, contains, in_formatted_string


def plan_chained_comparison(node: nodes.Compare, source: Source, *, tensors: bool = False) -> Proposal | None:
    """`a < b < c` as `a < b and b < c`. A `b` with a call gets a variable first, and the next round splits the chain.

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
    return plan_replace(node, source, " and ".join(links), parts, Message("fix.split-comparison"), not impure)


def plan_set_membership(node: nodes.Set, source: Source, *, is_scalar: bool = False) -> Proposal | None:
    """`x in {a, b}` as `x in (a, b)`. Safe if they compare as they hash, which tensors and numbers do not."""
    match node.parent:
        case nodes.Compare(ops=[*_, ("in" | "not in", last)]) if last is node and not in_formatted_string(node):
            return Proposal(is_scalar, Message("fix.tuple"), [AsTuple(node)])
    return None


def _runs(node: nodes.Tuple | nodes.List) -> tuple[list[tuple[bool, str]], dict[str, nodes.NodeNG]]:
    """The template of each starred value and of each display of the items between them, and the parts for those."""
    items = enumerate(children(node))
    parts = {f"item{number}": item.value if isinstance(item, nodes.Starred) else item for number, item in items}
    runs = []
    for starred, run in groupby(parts, key=lambda field: isinstance(parts[field].parent, nodes.Starred)):
        fields = [f"{{{field}}}" for field in run]
        if starred:
            runs += [(True, field) for field in fields]
        elif isinstance(node, nodes.Tuple):
            runs.append((False, f"({', '.join(fields)}{',' * (len(fields) == 1)})"))
        else:
            runs.append((False, f"[{', '.join(fields)}]"))
    return runs, parts


def plan_starred_display(
    node: nodes.Tuple | nodes.List, source: Source, *, is_tuple: bool = False, is_list: bool = False
) -> Proposal | None:
    """`(1, *shape)` as `(1,) + shape`. The facts are about all starred values; without one, they are converted."""
    kind = "tuple" if isinstance(node, nodes.Tuple) else "list"
    same_kind = is_tuple if kind == "tuple" else is_list
    runs, parts = _runs(node)
    if not any(starred for starred, _ in runs) or node.ctx != Context.Load or not (same_kind or is_builtin(kind, node)):
        return None
    terms = [f"{kind}({term})" if starred and not same_kind else term for starred, term in runs]
    shares_list = same_kind and kind == "list"
    if shares_list and len(terms) == 1:
        terms = [f"{terms[0]}[:]"]
    # `+` reads its left list only after the right operand has run, which could have changed it.
    safe = not (shares_list and runs[0][0]) or all(map(is_pure, list(parts.values())[1:]))
    return plan_replace(node, source, " + ".join(terms), parts, Message("fix.concatenate"), safe)


def plan_starred_loop(node: nodes.Tuple | nodes.List, source: Source) -> Proposal | None:
    """`(1, *size)` item by item, which suits any iterable and needs no call of `tuple`."""
    runs, parts = _runs(node)
    if not any(starred for starred, _ in runs) or node.ctx != Context.Load or contains(node, nodes.NamedExpr):
        return None
    if not can_move([node]) or not can_go_ahead(node, source):
        return None
    hint = "joined" if isinstance(node, nodes.Tuple) else "listed"
    name = fresh_name(hint, node, lambda other: any(isinstance(item, nodes.Starred) for item in children(other)))
    item = fresh_name("item", node, lambda other: other is node)
    empty, step = ("()", f"{name} += ({item},)") if isinstance(node, nodes.Tuple) else ("[]", f"{name}.append({item})")
    lines = [f"{name} = {empty if runs[0][0] else runs.pop(0)[1]}"]
    lines += [f"for {item} in {term}:\n    {step}" if starred else f"{name} += {term}" for starred, term in runs]
    changes = hoisted(node, Code("\n".join(lines), parts), name)
    return Proposal(not inspects_variables(node), Message("fix.add-in-loop"), changes)


def plan_dict_merge(node: nodes.Dict, source: Source) -> Proposal | None:
    """`{**a, key: value}` as item assignments. Like `**`, they ask `a` for its `keys()` and its items."""
    if not _merges(node) or contains(node, nodes.NamedExpr) or not can_go_ahead(node, source):
        return None
    name, key_name, mapping = (fresh_name(hint, node, _merges) for hint in ("merged", "name", "mapping"))
    parts: dict[str, nodes.NodeNG | str] = {}
    lines, in_order = [f"{name} = {{{{}}}}"], True
    for number, (key, value) in enumerate(zip(children(node)[::2], children(node)[1::2], strict=True)):
        parts[f"value{number}"], parts[f"key{number}"] = value, key
        written = f"{{value{number}}}"
        if not isinstance(key, nodes.DictUnpack):
            lines.append(f"{name}[{{key{number}}}] = {written}")
            in_order = in_order and commutes([value], [key], source)
            continue
        if not isinstance(value, nodes.Name):
            lines.append(f"{mapping} = {written}")
            written = mapping
        lines.append(f"for {key_name} in {written}.keys():\n    {name}[{key_name}] = {written}[{key_name}]")
    changes = hoisted(node, Code("\n".join(lines), parts), name)
    return Proposal(in_order and not inspects_variables(node), Message("fix.copy-in-loop"), changes)


def _merges(display: nodes.NodeNG) -> bool:
    return any(isinstance(part, nodes.DictUnpack) for part in children(display))


def plan_dict_keys(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Iterates over `d.keys()` instead of `d`, which the caller knows to be a dict."""
    return plan_replace(node, source, "{d}.keys()", {"d": node}, Message("fix.loop-over-keys"), True)
