"""MS116: compiled code makes a Parameter, or calls a method that manages Parameters."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.usage import is_cell
from msgraphlint.domains.callees import Library
from msgraphlint.domains.events import Invocation
from msgraphlint.domains.value import PARAMETER
from msgraphlint.messages import Message
from msgraphlint.rules.call_table import method_construct
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS116", on=[Invocation], compiled_only=True)
def check(call: Invocation, code: Context) -> Iterator[Finding]:
    library, receiver = call.callee.ref(Library), call.receiver
    if library and library.package == "mindspore" and library.last == "Parameter":
        yield from refused(
            code, call.node, "create-parameter", Message("refused.create-parameter"), Message("help.create-in-init")
        )
    elif receiver and not call.callee.refs:
        owner = "parameter" if receiver.flags & PARAMETER else "cell" if is_cell(receiver) else ""
        if found := method_construct(owner, call, code):
            advice = Message("help.ops-assign") if owner == "parameter" else Message("help.call-in-init")
            yield from refused(code, call.node, found[0], Message("refused.call", function=call.method or ""), advice)
