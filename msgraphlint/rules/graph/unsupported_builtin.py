"""MS110: a builtin that the targeted release cannot compile with these arguments."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from astroid import nodes

from msgraphlint import fixes
from msgraphlint.domains.callees import Library
from msgraphlint.domains.events import Invocation
from msgraphlint.domains.objects import Function
from msgraphlint.domains.value import FIXED, Kind
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.libraries.classes import is_cell
from msgraphlint.messages import Message
from msgraphlint.rules.call_table import function_construct
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.graph.refused_call import refused_call
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import if_supported, refused
from msgraphlint.syntax.scopes import is_captured

_ADVICE = {
    "tensor": Message("help.tensor-method"),
    "cells": Message("help.descending-range"),
}


@rule("MS110", on=[Invocation], compiled_only=True)
def check(call: Invocation, code: Context) -> Iterator[Finding]:
    library = call.callee.ref(Library)
    if library is None or library.package != "builtins" or not isinstance(call.node, nodes.Call):
        return
    name = library.last
    if call.arguments.keywords and (name == "print" or (name in ("max", "min") and "key" in call.arguments.keywords)):
        construct = "builtin-print-keyword" if name == "print" else "builtin-max-key"
        what = Message("refused.call-with-keyword", function=name)
        yield from refused(code, call.node, construct, what, Message("help.leave-keyword-out"))
    elif name == "callable" and _is_about_a_closure(call, code):
        what, advice = Message("refused.callable-with-closure"), Message("help.leave-check-out")
        yield from refused(
            code, call.node, "callable-of-closure", what, advice, fixes.plan_drop_check(call.node, code.source)
        )
    elif (found := function_construct(library, call, code)) and not isinstance(call.node.statement(), nodes.Raise):
        construct, situation = found
        fix = partial(_fix, name, call, call.node, code)
        yield from refused_call(code, call.node, construct, situation, _ADVICE.get(situation), fix)


def _is_about_a_closure(call: Invocation, code: Context) -> bool:
    """Python is left to make the test, and with it each use of the inner function."""
    functions = (ref for value in call.arguments.values for ref in value.refs if isinstance(ref, Function))
    is_inner = any(function.closure and function.closure.compiled for function in functions)
    tested = call.arguments.nodes.get(0)
    return is_inner or (isinstance(tested, nodes.Name) and is_captured(tested))


def _fix(name: str, call: Invocation, node: nodes.Call, code: Context) -> Proposal | None:
    source, first = code.source, call.arguments.get(0)
    if name == "dict":
        return fixes.plan_dict_call(node, source)
    if first is None:
        return None
    if name in ("sum", "tuple", "list") and isinstance(generator := call.arguments.nodes.get(0), nodes.GeneratorExp):
        return fixes.plan_comprehension(generator, source)
    tensors = code.are_methods_of_tensors(node)
    kind = code.certain_kind(node.args[0]) if node.args else Kind.UNKNOWN
    match name:
        case "abs":
            fix = fixes.plan_abs(node, source, is_tensor=first.kind is Kind.TENSOR, is_number=first.kind is Kind.NUMBER)
            return fixes.safe_only_if(kind is first.kind, fix)
        case "max" | "min":
            if _can_be_chosen_between(call):
                return fixes.plan_extremum(node, source, tensors=tensors)
            has_tensor = any(value.kind is Kind.TENSOR for value in call.arguments.values)
            return fixes.plan_extremum_operator(node, source) if has_tensor else None
        case "all" | "any":
            return fixes.plan_all_or_any(node, source, tensors=tensors)
        case "bool":
            return fixes.plan_bool(node, source)
        case "sum" if first.kind in (Kind.LIST, Kind.TUPLE):
            return fixes.plan_sum(node, source)
        case "reversed" if not is_cell(first):
            facts = {"is_tuple": kind is Kind.TUPLE, "is_list": kind is Kind.LIST}
            return if_supported(code, fixes.plan_reversed(node, source, **facts), "reversed-slice")
    return None


def _can_be_chosen_between(call: Invocation) -> bool:
    """A test on a tensor needs the same kind, dtype and shape on both sides, as whole reductions of one tensor have."""
    operands = list(call.arguments.values)
    if all(operand.flags & FIXED and operand.kind is not Kind.TENSOR for operand in operands):
        return True
    made = [operand.made_by for operand in operands]
    whole = [one for one in made if one and one.name in ("sum", "mean", "max", "min") and list(one.arguments) == ["x"]]
    return len(whole) == len(operands) and len({reduction.x.term for reduction in whole}) == 1
