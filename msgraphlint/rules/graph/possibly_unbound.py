"""MS120: a name that is bound on only some paths, or only in a loop's body."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import UnboundRead
from msgraphlint.fixes import plan_predefine
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_CONSTRUCTS = {"setting": "bound-under-self-test", "branch": "bound-under-shape-test", "loop": "bound-in-for"}


@rule("MS120", on=[UnboundRead], compiled_only=True)
def check(read: UnboundRead, code: Context) -> Iterator[Finding]:
    gap, node = read.gap, read.node
    if gap is None:
        return
    where = "inside the loop" if gap.cause == "loop" else "on some paths of the `if`"
    is_static = gap.is_static and not code.path_to(gap.statement).tensor_test
    yield from refused(
        code,
        node,
        _CONSTRUCTS[gap.cause],
        f"`{read.name}` is only assigned {where} on line {gap.statement.lineno}; reading it here",
        f"write `{read.name} = None` before it"
        if is_static
        else "give it a tensor of the same shape and dtype before it",
        plan_predefine(node, code.source) if is_static and isinstance(node, nodes.Name) else None,
        parsed=True,
        path=read.path,
        because=((code.place(gap.statement), f"assigns `{read.name}` only {where.removesuffix(' of the `if`')}"),),
    )
