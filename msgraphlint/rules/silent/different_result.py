"""MS206: other code that compiles to another result. Rules of MS1xx report here where no targeted release refuses."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.objects import Function
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs


@rule("MS206", on=[nodes.FunctionDef])
def check(function: nodes.FunctionDef, code: Context) -> Iterator[Finding]:
    for decorator in function.decorators.nodes if function.decorators else ():
        if code.value_of(decorator.func if isinstance(decorator, nodes.Call) else decorator).ref(Function):
            message = Message("graph.decorator-ignored")
            advice = Message("help.call-decorator", function=function.name)
            yield from silently_differs(
                code, decorator, code.path_to(function), "decorated-nested-def", message, advice
            )
