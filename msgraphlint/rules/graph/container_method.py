"""MS111: a method of a list, a tuple, a dict or a string that the targeted release cannot compile."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint import fixes
from msgraphlint.domains.events import Invocation
from msgraphlint.domains.objects import Container, Instance
from msgraphlint.domains.value import FIXED, Kind, Value
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.messages import Message
from msgraphlint.rules.call_table import method_construct
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import if_supported, refused
from msgraphlint.syntax.scopes import calls_builtin
from msgraphlint.syntax.trees import plain_arguments

_Taking = nodes.For | nodes.Subscript | nodes.ListComp | nodes.GeneratorExp
_OWNERS = {Kind.LIST: "list", Kind.TUPLE: "tuple", Kind.DICT: "dict", Kind.STRING: "string"}
_ADVICE = {
    "list": Message("help.list-method"),
    "tuple": Message("help.tuple-method"),
    "dict": Message("help.dict-method"),
    "string": Message("help.string-method"),
}


@rule("MS111", on=[Invocation], compiled_only=True)
def check(call: Invocation, code: Context) -> Iterator[Finding]:
    receiver = call.receiver
    if receiver is None or not isinstance(call.node, nodes.Call) or isinstance(call.node.statement(), nodes.Raise):
        return
    owner = _owner_of(receiver, call)
    function, holder = code.activation.function, getattr(call.node.func, "expr", None)
    is_kwargs = function is not None and getattr(holder, "name", "") == function.node.args.kwarg
    found = (is_kwargs and method_construct("kwargs", call, code)) or (owner and method_construct(owner, call, code))
    if owner and found and code.target.impact(found[0]):
        what = _refusal(found[0], owner, call.method or "")
        # A list whose length depends on a `while` or on a tensor compiles in no spelling.
        fix = _fix(owner, receiver, call, call.node, code) if owner != "list" or code.is_static(call.node) else None
        if found[0] == "kwargs-pop":
            fix = if_supported(code, fixes.plan_keyword_pop(call.node, code.source), "kwargs-without-key")
        yield from refused(code, call.node, found[0], what, _ADVICE[owner], fix)


def _owner_of(receiver: Value, call: Invocation) -> str | None:
    """Where the receiver's kind is not known, the call may tell it."""
    if receiver.kind in _OWNERS:
        return _OWNERS[receiver.kind]
    is_setting = receiver.kind is Kind.UNKNOWN and receiver.flags & FIXED and not receiver.refs
    if is_setting and call.method in ("lower", "upper", "startswith", "endswith"):
        return "string"
    # Nothing but a list or a tuple can count None.
    counts_none = call.method == "count" and [value.kind for value in call.arguments.values] == [Kind.NONE]
    return "list" if counts_none and not receiver.ref(Instance) else None


def _refusal(construct: str, owner: str, method: str) -> Message:
    match construct, owner:
        case "kwargs-pop", _:
            return Message("refused.kwargs-pop")
        case "list-pop-in-expression", _:
            return Message("refused.pop-in-expression")
        case _, "string":
            return Message("refused.method", method=method, type="str")
    return Message("refused.method", method=method, type=owner)


def _fix(owner: str, receiver: Value, call: Invocation, node: nodes.Call, code: Context) -> Proposal | None:
    source, first = code.source, call.arguments.get(0)
    match owner, call.method:
        case "list", "extend":
            return fixes.plan_extend(
                node, source, takes_list=bool(node.args) and code.certain_kind(node.args[0]) is Kind.LIST
            )
        case "list", "pop":
            return fixes.plan_pop(node, source, has_pop=code.target.supports("list-pop"))
        case "list", "reverse":
            return fixes.plan_reorder(node, source)
        case "list", "sort" if receiver.flags & FIXED:
            return if_supported(code, fixes.plan_reorder(node, source), "builtin-sorted-constant")
        case "list" | "tuple", "count" if first and first.kind is Kind.NONE:
            return if_supported(code, fixes.plan_count_none(node, source), "count-none-by-comprehension")
        case "dict", "get" if first:
            return fixes.plan_dict_get(node, source)
    return None


@rule("MS111", on=[nodes.For])
def check_iteration(loop: nodes.For, code: Context) -> Iterator[Finding]:
    if code.value_of(loop.iter).kind is Kind.DICT:
        fix = fixes.safe_only_if(
            code.certain_kind(loop.iter) is Kind.DICT, fixes.plan_dict_keys(loop.iter, code.source)
        )
        yield from refused(
            code, loop.iter, "for-over-dict", Message("refused.loop-over-dict"), Message("help.loop-over-keys"), fix
        )


@rule("MS111", on=[nodes.For, nodes.Subscript, nodes.ListComp, nodes.GeneratorExp])
def check_sequential(node: _Taking, code: Context) -> Iterator[Finding]:
    loop = node.generators[0] if isinstance(node, nodes.ListComp | nodes.GeneratorExp) else node
    used = loop.value if isinstance(loop, nodes.Subscript) else loop.iter
    if calls_builtin(used, "enumerate", "zip", "reversed"):
        used = next((part for part in plain_arguments(used) if _is_sequential(code.value_of(part))), used)
    if _is_sequential(code.value_of(used)):
        construct = "index-of-sequential" if isinstance(node, nodes.Subscript) else "for-over-sequential"
        fix = fixes.plan_replace(
            used, code.source, "{cells}.cell_list", {"cells": used}, Message("fix.use", code="cell_list")
        )
        fix = if_supported(code, fix, "for-over-sequential-cell-list")
        yield from refused(code, used, construct, Message("refused.sequential"), Message("help.cell-list-instead"), fix)


def _is_sequential(value: Value) -> bool:
    holders = (ref.cls.last if isinstance(ref, Container) and ref.cls else "" for ref in value.refs)
    return bool(value.refs) and set(holders) == {"SequentialCell"}
