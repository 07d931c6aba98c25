"""MS105: an `assert` or a `raise` that the targeted release cannot compile."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.narrowing import depends_on_data
from msgraphlint.domains.objects import Class
from msgraphlint.domains.value import FIXED
from msgraphlint.fixes import plan_assert
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_OUTSIDE = Message("help.check-outside")


@rule("MS105", on=[nodes.Assert])
def check_assert(node: nodes.Assert, code: Context) -> Iterator[Finding]:
    test = code.value_of(node.test)
    if depends_on_data(test):
        yield from refused(code, node, "assert-on-tensor", Message("refused.assert-on-tensor"), _OUTSIDE)
    else:
        is_static = test.flags & FIXED and not code.path_to(node).tensor_test
        fix = plan_assert(node, code.source) if is_static else None
        yield from refused(
            code, node, "assert", Message("refused.assert"), Message("help.if-and-raise"), fix, parsed=True
        )


@rule("MS105", on=[nodes.Raise])
def check_raise(node: nodes.Raise, code: Context) -> Iterator[Finding]:
    test = code.path_to(node).tensor_test
    raised = node.exc.func if isinstance(node.exc, nodes.Call) else node.exc
    if test:
        because = ((code.place(test), Message("related.tensor-test")),) if test in code.activation.facts else ()
        yield from refused(
            code, node, "raise-under-tensor-test", Message("refused.raise-under-tensor-test"), _OUTSIDE, because=because
        )
    elif raised and code.value_of(raised).ref(Class):
        what, advice = Message("refused.raise-custom"), Message("help.built-in-exception")
        yield from refused(code, node, "raise-custom", what, advice, parsed=True)
