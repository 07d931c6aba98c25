"""MS202: compiled code assigns to a global."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Store
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs


@rule("MS202", on=[Store], compiled_only=True)
def check(store: Store, code: Context) -> Iterator[Finding]:
    if store.owner is None:
        declared = (
            node for node in code.activation.facts if isinstance(node, nodes.Global) and store.name in node.names
        )
        because = tuple((code.place(node), "declared global here") for node in declared)
        message = f"in graph mode the assignment to the global `{store.name}` is dropped when the call ends"
        advice = "keep the value in a `Parameter`, or return it"
        yield from silently_differs(code, store.node, store.path, "global-write", message, advice, because)
