"""MS106: building a string in compiled code."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.analyses.usage import is_only_shown
from msgraphlint.domains.events import Invocation
from msgraphlint.domains.value import Kind
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


def _formatted(node: nodes.NodeNG, what: Message, as_value: str, in_print: str, code: Context) -> Iterator[Finding]:
    match node.parent:
        case nodes.Call(func=nodes.Name(name="print")):
            yield from refused(code, node, in_print, what, Message("help.print-values"))
        case _ if not is_only_shown(node):
            yield from refused(code, node, as_value, what, Message("help.string-in-init"))


@rule("MS106", on=[nodes.JoinedStr])
def check_f_string(node: nodes.JoinedStr, code: Context) -> Iterator[Finding]:
    if any(getattr(part, "format_spec", None) for part in node.values):
        yield from _formatted(
            node, Message("refused.f-string-with-spec"), "f-string-format-spec", "f-string-in-print", code
        )
    else:
        yield from _formatted(node, Message("refused.f-string"), "f-string", "f-string-in-print", code)


@rule("MS106", on=[nodes.BinOp])
def check_percent(node: nodes.BinOp, code: Context) -> Iterator[Finding]:
    if node.op == "%" and code.value_of(node.left).kind is Kind.STRING:
        yield from _formatted(node, Message("refused.percent-format"), "percent-format", "percent-in-print", code)


@rule("MS106", on=[Invocation], compiled_only=True)
def check_format(call: Invocation, code: Context) -> Iterator[Finding]:
    if call.method == "format" and call.receiver and call.receiver.kind is Kind.STRING:
        yield from _formatted(call.node, Message("refused.str-format"), "str-format", "str-format-in-print", code)
