"""MS104 and MS204: the `else` of a loop, which releases either refuse or silently drop."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.narrowing import is_reached_on_some_pass
from msgraphlint.fixes import plan_loop_else
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS104", on=[nodes.For, nodes.While])
def check(loop: nodes.For | nodes.While, code: Context) -> Iterator[Finding]:
    if loop.orelse:
        breaks = any(True for statement in loop.body for _ in statement.nodes_of_class(nodes.Break))
        yield from refused(
            code,
            loop,
            "for-else-with-break" if _always_breaks(loop, code) else "for-else",
            Message("refused.loop-else"),
            Message("help.flag-instead-of-else") if breaks else Message("help.else-after-loop"),
            plan_loop_else(loop, code.source),
            parsed=True,
            difference=Message("differs.loop-else"),
            differing_code="MS204",
        )


def _always_breaks(loop: nodes.For | nodes.While, code: Context) -> bool:
    """Then it does no harm that old releases drop the `else`."""
    breaks = [node for statement in loop.body for node in statement.nodes_of_class(nodes.Break)]
    return any(is_reached_on_some_pass(code.path_to(node), code.path_to(loop)) for node in breaks)
