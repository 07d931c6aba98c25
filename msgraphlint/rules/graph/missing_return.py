"""MS107: a compiled function whose end can be reached without a `return`."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Exit
from msgraphlint.fixes import plan_final_return
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS107", on=[Exit], compiled_only=True)
def check(end: Exit, code: Context) -> Iterator[Finding]:
    function = end.node
    if not isinstance(function, nodes.FunctionDef) or any(True for _ in function.nodes_of_class(nodes.Yield)):
        return
    is_placeholder = all(isinstance(getattr(part, "value", part), nodes.Pass | nodes.Const) for part in function.body)
    if is_placeholder and code.activation.call is None:
        return
    last = function.body[-1]
    yield from refused(
        code,
        function,
        "missing-return",
        Message("refused.missing-return", function=function.name),
        Message("help.end-with-return"),
        plan_final_return(function, code.source),
        parsed=True,
        path=code.activation.entry,
        because=((code.place(last), Message("related.no-return")),),
    )
