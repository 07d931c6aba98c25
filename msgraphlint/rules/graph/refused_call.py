"""What MS110 and MS112 share: how a refused call of a function is explained."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.analyses.kinds import mentioned_tensor
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.verdicts import Planned, refused


def refused_call(
    code: Context, node: nodes.Call, construct: str, situation: str, advice: Message | None, fix: Planned
) -> Iterator[Finding]:
    """`situation` is one of those in `rules/calls.toml`. Without `advice`, the usual one for it is given."""
    function, difference = code.quote(node.func), None
    match situation:
        case "tensor":
            refusal = Message("refused.call-on-tensors", function=function)
        case "cells":
            refusal = Message("refused.call-on-cells", function=function)
        case "mention" if tensor := mentioned_tensor(code.activation, node):
            refusal = Message("refused.call-mentions-tensor", function=function, tensor=tensor.name)
            difference = Message("differs.call-mentions-tensor", function=function, tensor=tensor.name)
            advice = advice or Message("help.shape-in-variable-or-constexpr")
        case "arithmetic":
            refusal = Message("refused.call-in-arithmetic", function=function)
        case "index" | "slice" | "cell-index":
            refusal = Message("refused.call-as-index", function=function)
        case _:
            refusal = Message("refused.call", function=function)
    advice = advice or Message("help.compute-in-init-or-constexpr")
    yield from refused(code, node, construct, refusal, advice, fix, difference=difference)
