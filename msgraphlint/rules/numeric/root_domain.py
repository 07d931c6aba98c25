"""MS404: a square root or a fractional power of a value that can be negative."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.operation import Operation
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import ROOTS, operand, warning, witnessed
from msgraphlint.rules.registry import rule


@rule("MS404", on=ROOTS)
def check(root: Operation, code: Context) -> Iterator[Finding]:
    match witnessed(root, code):
        case (hazard, witness) if not hazard.is_division:
            if root.name == "power":
                harm = Message("numeric.power-of-negative", operand=operand(hazard, code))
            else:
                harm = Message("numeric.root-of-negative", operand=operand(hazard, code))
            yield warning(hazard, witness, code, harm, Message("help.keep-positive"))
