"""MS121: a name that has no value where compiled code reads it, even in a branch that never runs."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.events import UnboundRead
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS121", on=[UnboundRead], compiled_only=True)
def check(read: UnboundRead, code: Context) -> Iterator[Finding]:
    if read.gap is None:
        is_local = read.name in read.node.frame().locals
        what = f"`{read.name}` is {'not assigned before this' if is_local else 'not defined'}; reading it"
        advice = "assign it first" if is_local else "define or import it"
        yield from refused(code, read.node, "bound-on-earlier-pass", what, advice, parsed=True, path=read.path)
