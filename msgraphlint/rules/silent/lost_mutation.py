"""MS203: a change in place that a graph does not pass on to the object's other holders."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.analyses.usage import later_reads
from msgraphlint.domains.events import Activation, Invocation, Mutation
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import PARAMETER, Kind
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs
from msgraphlint.syntax.places import Place

_GROWING = ("append", "extend", "insert")
# By kind and manner of the change: through an alias, in a callee, on `self`.
_CONSTRUCTS = {
    (Kind.LIST, "grow"): ("list-append-through-alias", "list-append-in-callee", "self-list-append"),
    (Kind.LIST, "item"): (None, None, "self-list-item-write"),
    (Kind.DICT, "item"): (None, "dict-item-write-in-callee", "self-dict-item-write"),
    (Kind.TENSOR, "item"): ("tensor-item-write-through-alias", "tensor-item-write-in-callee", "self-tensor-item-write"),
    (Kind.TENSOR, "augmented"): ("tensor-augmented-through-alias", "tensor-augmented-in-callee", None),
}


@rule("MS203", on=[Mutation], compiled_only=True)
def check(change: Mutation, code: Context) -> Iterator[Finding]:
    holder, target = change.holder, change.target
    constructs = _CONSTRUCTS.get((target.kind, "grow" if change.how in _GROWING else change.how))
    if constructs is None or target.flags & PARAMETER:
        return
    through_alias, in_callee, on_self = constructs
    changed = code.quote(holder)
    if isinstance(holder, nodes.Attribute):
        receiver = code.activation.receiver
        is_own = receiver and receiver.cls.is_cell and code.value_of(holder.expr).ref(Instance) is receiver
        if on_self and is_own and (target.kind is not Kind.TENSOR or target.is_tensor):
            message = Message("graph.change-lost", code=changed)
            yield from silently_differs(
                code, change.node, change.path, on_self, message, Message("help.state-in-parameter")
            )
    elif isinstance(holder, nodes.Name) and _is_global(holder.name, code.activation):
        if target.kind is Kind.LIST and change.how in _GROWING:
            message = Message("graph.global-change-lost", name=changed)
            advice = Message("help.keep-outside")
            yield from silently_differs(code, change.node, change.path, "global-list-append", message, advice)
    elif isinstance(holder, nodes.Name | nodes.AssignName):
        stale = [
            (through_alias, code.place(read))
            for alias in change.aliases
            for read in later_reads(code.activation, alias, change.node.statement())
        ]
        stale += [(in_callee, read) for read in _reads_by_caller(code.activation, holder.name, change)]
        for construct, read in stale[:1]:
            if construct:
                message = Message("graph.alias-not-changed", code=code.quote(read), line=code.line_of(read))
                advice = Message("help.assign-or-copy")
                because = ((read, Message("related.sees-change")),)
                yield from silently_differs(code, change.node, change.path, construct, message, advice, because)


def _is_global(name: str, activation: Activation) -> bool:
    function = activation.function
    return function is not None and function.closure is None and name not in function.node.locals


def _reads_by_caller(activation: Activation, name: str, change: Mutation) -> Iterator[Place]:
    caller, call, function = activation.caller, activation.call, activation.function
    if not (caller and call and function and caller.compiled):
        return
    if name not in function.node.locals:
        held = [name] if function.closure and function.closure.record_of_call is caller else []
    else:
        given = activation.arguments.get(name)
        calls = (event for event in caller.events_at[call] if isinstance(event, Invocation))
        written = (node for event in calls for node in event.arguments.nodes.values() if isinstance(node, nodes.Name))
        is_same = given is not None and given.term == change.target.term
        held = [
            node.name
            for node in written
            if is_same and given and (seen := caller.facts[node]) and seen.term == given.term
        ]
    for read in (read for outer in held for read in later_reads(caller, outer, call)):
        # Handed to the same helper again, it is changed in the same way again.
        again = caller.callees.get(read.parent) if read.parent else None
        if not (again and again.function and again.function.node is function.node and change.how == "item"):
            yield Place(caller.module, read)
