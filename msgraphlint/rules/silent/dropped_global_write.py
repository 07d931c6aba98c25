"""MS202: compiled code assigns to a global."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Store
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs


@rule("MS202", on=[Store], compiled_only=True)
def check(store: Store, code: Context) -> Iterator[Finding]:
    if store.owner is None:
        declared = (
            node for node in code.activation.facts if isinstance(node, nodes.Global) and store.name in node.names
        )
        because = tuple((code.place(node), Message("related.declared-global")) for node in declared)
        message = Message("graph.global-write-lost", name=store.name)
        advice = Message("help.parameter-or-return")
        yield from silently_differs(code, store.node, store.path, "global-write", message, advice, because)
