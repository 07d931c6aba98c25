"""MS105: an `assert` or a `raise` that the targeted release cannot compile."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.narrowing import depends_on_data
from msgraphlint.domains.objects import Class
from msgraphlint.domains.value import FIXED
from msgraphlint.fixes import plan_assert
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_OUTSIDE = "check the value outside compiled code, or make the bad case harmless with `ops.maximum` or `ops.select`"


@rule("MS105", on=[nodes.Assert])
def check_assert(node: nodes.Assert, code: Context) -> Iterator[Finding]:
    test = code.value_of(node.test)
    if depends_on_data(test):
        yield from refused(code, node, "assert-on-tensor", "`assert` on a tensor's value", _OUTSIDE)
    else:
        is_static = test.flags & FIXED and not code.path_to(node).tensor_test
        fix = plan_assert(node, code.source) if is_static else None
        yield from refused(code, node, "assert", "`assert`", "use `if not ...: raise`", fix, parsed=True)


@rule("MS105", on=[nodes.Raise])
def check_raise(node: nodes.Raise, code: Context) -> Iterator[Finding]:
    test = code.path_to(node).tensor_test
    raised = node.exc.func if isinstance(node.exc, nodes.Call) else node.exc
    if test:
        because = ((code.place(test), "this test depends on the data"),) if test in code.activation.facts else ()
        yield from refused(
            code, node, "raise-under-tensor-test", "`raise` under a test on a tensor", _OUTSIDE, because=because
        )
    elif raised and code.value_of(raised).ref(Class):
        what, advice = "raising your own exception class", "raise a built-in one, such as ValueError"
        yield from refused(code, node, "raise-custom", what, advice, parsed=True)
