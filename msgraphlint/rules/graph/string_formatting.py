"""MS106: building a string in compiled code."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.analyses.usage import is_only_shown
from msgraphlint.domains.events import Invocation
from msgraphlint.domains.value import Kind
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


def _formatted(node: nodes.NodeNG, what: str, as_value: str, in_print: str, code: Context) -> Iterator[Finding]:
    match node.parent:
        case nodes.Call(func=nodes.Name(name="print")):
            yield from refused(code, node, in_print, f"{what} in `print`", "pass the values to `print` one by one")
        case _ if not is_only_shown(node):
            yield from refused(
                code, node, as_value, what, "build the string in `__init__` or in a `constexpr` function"
            )


@rule("MS106", on=[nodes.JoinedStr])
def check_f_string(node: nodes.JoinedStr, code: Context) -> Iterator[Finding]:
    if any(getattr(part, "format_spec", None) for part in node.values):
        yield from _formatted(node, "an f-string with a format spec", "f-string-format-spec", "f-string-in-print", code)
    else:
        yield from _formatted(node, "an f-string", "f-string", "f-string-in-print", code)


@rule("MS106", on=[nodes.BinOp])
def check_percent(node: nodes.BinOp, code: Context) -> Iterator[Finding]:
    if node.op == "%" and code.value_of(node.left).kind is Kind.STRING:
        yield from _formatted(node, "`%` formatting", "percent-format", "percent-in-print", code)


@rule("MS106", on=[Invocation], compiled_only=True)
def check_format(call: Invocation, code: Context) -> Iterator[Finding]:
    if call.method == "format" and call.receiver and call.receiver.kind is Kind.STRING:
        yield from _formatted(call.node, "`str.format`", "str-format", "str-format-in-print", code)
