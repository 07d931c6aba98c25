"""MS113: a tensor's value is taken into Python, or a tensor is made from values that the compiler does not have."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint import fixes
from msgraphlint.analyses.kinds import holds_data, is_data, mentioned_tensor
from msgraphlint.analyses.looping import is_unrolled_only, keeps_types
from msgraphlint.analyses.usage import later_reads, position_of, uses_of_result
from msgraphlint.domains.callees import Library
from msgraphlint.domains.events import Invocation, Zone
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import FIXED, MEASURED, Kind
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_STAY = Message("help.stay-with-tensors")


@rule("MS113", on=[Invocation], compiled_only=True)
def check_method(call: Invocation, code: Context) -> Iterator[Finding]:
    receiver = call.receiver
    if receiver is None or receiver.flags & FIXED or receiver.kind not in (Kind.TENSOR, Kind.UNKNOWN):
        return
    if call.method in ("asnumpy", "numpy"):
        construct = "tensor-asnumpy-in-jit" if code.is_under_jit and not code.activation.is_strict else "tensor-asnumpy"
        if position_of(call.node) == "condition":
            construct = "tensor-asnumpy-in-condition"
        yield from refused(code, call.node, construct, Message("refused.call", function=call.method), _STAY)
    elif call.method == "tolist" and is_data(receiver, code.activation):
        yield from refused(code, call.node, "tensor-tolist", Message("refused.tolist"), _STAY)
    elif (
        call.method == "item"
        and is_data(receiver, code.activation)
        and "slice" in uses_of_result(code.activation, call.node)
    ):
        what = Message("refused.item-as-bound")
        yield from refused(code, call.node, "tensor-item-as-size", what, Message("help.slice-with-tensor"))


@rule("MS113", on=[Invocation], compiled_only=True)
def check_call(call: Invocation, code: Context) -> Iterator[Finding]:
    library, first = call.callee.ref(Library), call.arguments.get(0, "input_data")
    if library and first and library.package == "mindspore" and library.last == "Tensor":
        yield from _check_creation(call, code)
    elif (
        library
        and library.name == "builtins.range"
        and any(value.is_tensor and not value.flags & FIXED for value in call.arguments.values)
    ):
        what = Message("refused.range-of-tensor")
        yield from refused(
            code, call.node, "range-of-tensor", what, Message("help.while-loop"), _while_loop(call.node, code)
        )
    elif (callee := code.activation.callees.get(call.node)) and callee.zone is Zone.CONSTEXPR:
        given = {value.term for value in callee.arguments.values() if value.is_tensor and not value.flags & FIXED}
        computed = (event for event in callee.events if isinstance(event, Operation) and event.kind is Kind.TENSOR)
        is_plain = callee.function is not None and "constexpr" in callee.function.roles
        if is_plain and any(
            event.name != "identity_test" and given & {value.term for value in event.arguments.values()}
            for event in computed
        ):
            what, advice = (
                Message("refused.constexpr-given-tensor"),
                Message("help.remove-constexpr"),
            )
            yield from refused(code, call.node, "constexpr-given-tensor", what, advice)


def _check_creation(call: Invocation, code: Context) -> Iterator[Finding]:
    node, first = call.node, call.arguments.get(0, "input_data")
    assert first is not None
    if is_data(first, code.activation):
        yield from refused(
            code, node, "tensor-from-tensor", Message("refused.tensor-from-tensor"), Message("help.ops-cast")
        )
    elif holds_data(first, code.activation):
        yield from refused(
            code, node, "tensor-from-tensor-list", Message("refused.tensor-from-tensors"), Message("help.ops-stack")
        )
    elif first.flags & FIXED and (tensor := mentioned_tensor(code.activation, node)):
        what = Message("refused.call-mentions-tensor", function="Tensor", tensor=tensor.name)
        difference = Message("differs.call-mentions-tensor", function="Tensor", tensor=tensor.name)
        advice = Message("help.shape-in-variable")
        fix = _hoisted_shape(node, code) or _in_constexpr(node, code)
        yield from refused(code, node, "tensor-from-shape", what, advice, fix, difference=difference)
    elif call.receiver is not None:
        what, advice = Message("refused.tensor-through-module"), Message("help.import-tensor")
        yield from refused(code, node, "tensor-from-module-attribute", what, advice)


def _while_loop(call: nodes.NodeNG, code: Context) -> Proposal | None:
    loop = call.parent
    if not isinstance(loop, nodes.For) or not isinstance(loop.target, nodes.AssignName):
        return None
    is_read = any(True for _ in later_reads(code.activation, loop.target.name, call))
    counts_in_tensors = is_read and not code.target.supports("while-for-tensor-range")
    if is_unrolled_only(code.activation, loop):
        return None
    fix = fixes.plan_range_loop(loop, code.source, tensor_counter=counts_in_tensors)
    return fixes.safe_only_if(keeps_types(code.activation, loop), fix)


def _hoisted_shape(node: nodes.NodeNG, code: Context) -> Proposal | None:
    """Gives the first `x.shape` or `x.dtype` in the call a variable, which old releases can evaluate."""
    tensor = mentioned_tensor(code.activation, node)
    measure = tensor.parent if tensor else None
    # In a loop, old releases do not know the variable's value either.
    in_loop = any(isinstance(outer, nodes.For | nodes.While) for outer in node.node_ancestors())
    if not in_loop and isinstance(measure, nodes.Attribute) and measure.attrname in ("shape", "ndim", "dtype"):
        return fixes.plan_variable(measure, code.source, measure.attrname)
    return None


def _in_constexpr(node: nodes.NodeNG, code: Context) -> Proposal | None:
    """Where no variable can be put before it, as in a conditional expression."""
    names = (name for name in node.nodes_of_class(nodes.Name) if code.value_of(name).kind is Kind.TENSOR)
    measures = [name.parent for name in names if name.parent and code.value_of(name.parent).flags & MEASURED]
    return fixes.plan_constexpr(node, code.source, measures) if measures else None
