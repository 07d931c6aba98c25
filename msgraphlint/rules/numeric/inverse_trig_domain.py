"""MS405: acos, asin, atanh or acosh of a value that can leave their domain."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.operation import Operation
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import INVERSE_TRIGONOMETRY, operand, warning, witnessed
from msgraphlint.rules.registry import rule


@rule("MS405", on=INVERSE_TRIGONOMETRY)
def check(inverse: Operation, code: Context) -> Iterator[Finding]:
    if found := witnessed(inverse, code):
        limits = "1 + 1e-6, None" if inverse.name == "arccosh" else "-1 + 1e-6, 1 - 1e-6"
        hazard, witness = found
        quoted, function = operand(hazard, code), inverse.spelling.lower()
        if inverse.name == "arccosh":
            harm = Message("numeric.inverse-below-one", operand=quoted, function=function)
        elif abs(witness.value) == 1:
            harm = Message("numeric.inverse-at-edge", operand=quoted, number=int(witness.value), function=function)
        else:
            harm = Message("numeric.inverse-outside", operand=quoted, function=function)
        yield warning(hazard, witness, code, harm, Message("help.clip-first", limits=limits))
