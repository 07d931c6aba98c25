"""MS108: a statement after `return`, `raise`, `break` or `continue`."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.events import Unreachable
from msgraphlint.fixes import plan_dead_code
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS108", on=[Unreachable])
def check(dead: Unreachable, code: Context) -> Iterator[Finding]:
    fix = plan_dead_code(dead.node, code.source)
    what = Message("refused.dead-code")
    yield from refused(
        code, dead.node, "code-after-return", what, Message("help.remove-it"), fix, parsed=True, path=dead.path
    )
