"""MS207: a nested function reads a variable that has been assigned again since its definition."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.events import LateRead
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs


@rule("MS207", on=[LateRead], compiled_only=True)
def check(late: LateRead, code: Context) -> Iterator[Finding]:
    message = Message("graph.late-closure", name=late.name)
    because = ((code.place(late.read), Message("related.read-here")),)
    yield from silently_differs(
        code, late.node, late.path, "closure-rebound", message, Message("help.pass-as-argument"), because
    )
