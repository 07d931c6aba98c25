"""MS205: an attribute or a global is changed after the graph that reads it has been compiled."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Activation, Store
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import Kind
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs
from msgraphlint.syntax.places import Place

_CONSTANTS = (Kind.NUMBER, Kind.STRING)


@rule("MS205", on=[Store])
def check(store: Store, code: Context) -> Iterator[Finding]:
    function = code.activation.function
    kinds = (store.value.kind, store.previous.kind if store.previous else None)
    if (
        not code.activation.calls_graphs
        or (function and function.node.name == "__init__")
        or not set(kinds) & {*_CONSTANTS}
    ):
        return
    instance = store.owner.ref(Instance) if store.owner else None
    if store.owner and not (instance and instance.cls.is_cell):
        return
    reads = [
        (time, read) for time, other in enumerate(code.activations) if (read := _read_in(other, store, instance, code))
    ]
    # Another outermost Cell is another graph, which is compiled anew.
    before, after = (
        {_graph_of(code.activations[time]) for time, _ in reads if (time < store.time) is side}
        for side in (True, False)
    )
    is_between_calls = not (before.isdisjoint(after) or _is_a_setter(code.activation))
    is_before_each_call = (
        store.in_loop
        and not store.value.is_constant
        and any(
            (call := code.activations[time].outermost_compiled.call)
            and call in code.activation.facts
            and _share_a_loop(call, store.node)
            for time, _ in reads
        )
    )
    if is_between_calls or is_before_each_call:
        message = Message("graph.frozen-setting", name=store.name)
        advice = Message("help.tensor-argument")
        construct = "self-attribute-rebound" if instance else "global-rebound"
        because = ((reads[0][1], Message("related.compiled-as-constant")),)
        yield from silently_differs(code, store.node, store.path, construct, message, advice, because)


def _read_in(activation: Activation, store: Store, instance: Instance | None, code: Context) -> Place | None:
    if not activation.compiled or activation.function is None:
        return None
    module, function = activation.module, activation.function
    if instance:
        owners = ((node, activation.facts.get(node.expr)) for node in activation.attribute_reads.get(store.name, ()))
        return next((Place(module, node) for node, owner in owners if owner and owner.ref(Instance) is instance), None)
    is_global = module is code.activation.module and not function.closure and store.name not in function.node.locals
    reads = activation.reads.get(store.name) if is_global else None
    return Place(module, reads[0]) if reads else None


def _is_a_setter(activation: Activation) -> bool:
    """A Cell's own method that no caller is seen for may well be called before the first run."""
    return activation.caller is None and activation.receiver is not None and activation.receiver.cls.is_cell


def _graph_of(activation: Activation) -> object:
    graph = activation.outermost_compiled
    return graph.receiver or (graph.function and graph.function.node)


def _share_a_loop(one: nodes.NodeNG, other: nodes.NodeNG) -> bool:
    loop = next((outer for outer in other.node_ancestors() if isinstance(outer, nodes.For | nodes.While)), None)
    return loop is not None and loop.parent_of(one)
