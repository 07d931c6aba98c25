"""MS207: a nested function reads a variable that has been assigned again since its definition."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.events import LateRead
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs


@rule("MS207", on=[LateRead], compiled_only=True)
def check(late: LateRead, code: Context) -> Iterator[Finding]:
    message = f"in graph mode the nested function keeps the earlier value of `{late.name}` and does not see this one"
    because = ((code.place(late.read), "read here"),)
    yield from silently_differs(
        code, late.node, late.path, "closure-rebound", message, "pass it as an argument", because
    )
