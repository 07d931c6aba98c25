"""MS132: a `bprop` that does not take the inputs of `construct`, then `out` and `dout`."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.events import Defined
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule


@rule("MS132", on=[Defined])
def check(defined: Defined, code: Context) -> Iterator[Finding]:
    cls = defined.cls
    owner = cls.defining("construct")
    if not (cls.is_cell and owner and "bprop" in cls.bindings):
        return
    bprop, construct = cls.bindings["bprop"][-1], owner.bindings["construct"][-1]
    if not (isinstance(bprop, nodes.FunctionDef) and isinstance(construct, nodes.FunctionDef)):
        return
    if any(
        method.args.vararg or method.args.kwarg or method.args.defaults or method.decorators
        for method in (bprop, construct)
    ):
        return
    inputs = [parameter.name for parameter in construct.args.args or ()][1:]
    if len(bprop.args.args or ()) != len(inputs) + 3:
        message = Message("graph.bprop-signature")
        advice = Message("help.bprop-signature", parameters=", ".join(["self", *inputs]))
        yield Finding(bprop, Severity.ERROR, message, advice)
