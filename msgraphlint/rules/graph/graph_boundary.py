"""MS118: a value that cannot pass into or out of the outermost compiled function."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Exit, Invocation
from msgraphlint.domains.value import Kind
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


def _is_outermost(code: Context) -> bool:
    """Only a call from plain Python shows it: any other Cell may be part of a larger network."""
    activation = code.activation
    return activation.caller is not None and activation.caller.calls_graphs and not activation.under_grad


@rule("MS118", on=[Exit], compiled_only=True)
def check_output(end: Exit, code: Context) -> Iterator[Finding]:
    if not (isinstance(end.node, nodes.Return) and _is_outermost(code)):
        return
    if end.value.kind is Kind.DICT:
        what, advice = Message("refused.return-dict"), Message("help.return-tuple")
        difference = Message("differs.return-dict")
        yield from refused(code, end.node, "return-dict", what, advice, difference=difference, differing_code="MS118")
    elif len(end.value.items or ()) > 1 and any(item.kind is Kind.NONE for item in end.value.items or ()):
        what, advice = Message("refused.return-none-in-tuple"), Message("help.leave-none-out")
        difference = Message("differs.return-none-in-tuple")
        yield from refused(
            code, end.node, "return-tuple-with-none", what, advice, difference=difference, differing_code="MS118"
        )


@rule("MS118", on=[Invocation])
def check_input(call: Invocation, code: Context) -> Iterator[Finding]:
    callee = code.activation.callees.get(call.node)
    if callee and callee.compiled and code.activation.calls_graphs:
        for key, node in call.arguments.nodes.items():
            value = call.arguments.positional[key] if isinstance(key, int) else call.arguments.keywords[key]
            if value.kind is Kind.STRING:
                what, advice = Message("refused.string-input"), Message("help.pass-to-init")
                yield from refused(code, node, "string-input", what, advice)
