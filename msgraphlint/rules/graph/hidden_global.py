"""MS125: in a method, the compiler takes the method's own name for the method, and not for the global."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Exit
from msgraphlint.fixes import plan_alias
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS125", on=[Exit], compiled_only=True)
def check(end: Exit, code: Context) -> Iterator[Finding]:
    method = code.activation.function
    if method is None or method.owner is None or not isinstance(node := method.node, nodes.FunctionDef):
        return
    is_global = node.name in method.module.words_of(node).names and node.name not in node.locals
    for read in code.activation.reads.get(node.name, ()) if is_global else ():
        if code.value_of(read).refs and read.scope() is node:
            what = Message("refused.hidden-global", name=node.name)
            advice = Message("help.rename-method", name=node.name)
            yield from refused(code, read, "method-hides-global", what, advice, plan_alias(read, code.source))
