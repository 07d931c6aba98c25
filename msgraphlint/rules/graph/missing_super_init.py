"""MS130: a Cell whose `__init__` does not call `super().__init__()` first."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.events import Built, Exit, Invocation, Store
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import PARAMETER
from msgraphlint.fixes import plan_super_init
from msgraphlint.libraries.classes import is_cell
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.syntax.trees import walk


@rule("MS130", on=[Built])
def check(built: Built, code: Context) -> Iterator[Finding]:
    function, cls = code.activation.function, built.instance.cls
    if function is None or not isinstance(function.node, nodes.FunctionDef) or not cls.is_cell:
        return
    if not any(True for _ in code.events(Exit)):
        return
    chained = next((call for call in code.events(Invocation) if call.method == "__init__"), None)
    if chained:
        yield from _check_order(chained, built.instance, code)
    elif not built.instance.base_initialised and cls.defining("construct") and not _may_delegate(function.node):
        fix = plan_super_init(function.node, code.source)
        message = Message("graph.no-super-init", function=function.name)
        yield Finding(function.node, Severity.ERROR, message, Message("help.super-init-first"), fix=fix)


def _may_delegate(function: nodes.FunctionDef) -> bool:
    """`super().__init__` without its parentheses, and a bare `super()`, call nothing."""
    calls = (call for call in function.nodes_of_class(nodes.Call) if getattr(call.func, "name", "") != "super")
    parts = (part for call in calls for part in walk(call))
    return any(getattr(part, "name", "") == "super" or getattr(part, "attrname", "") == "__init__" for part in parts)


def _check_order(chained: Invocation, instance: Instance, code: Context) -> Iterator[Finding]:
    events = code.activation.events
    for store in events[: events.index(chained)]:
        is_own = isinstance(store, Store) and store.owner and store.owner.ref(Instance) is instance
        if isinstance(store, Store) and is_own and (is_cell(store.value) or store.value.flags & PARAMETER):
            message = Message("graph.late-super-init")
            yield Finding(store.node, Severity.ERROR, message, Message("help.super-init-first"))
            return
