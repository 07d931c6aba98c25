"""MS404: a square root or a fractional power of a value that can be negative."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.operation import Operation
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import ROOTS, warning, witnessed
from msgraphlint.rules.registry import rule


@rule("MS404", on=ROOTS)
def check(root: Operation, code: Context) -> Iterator[Finding]:
    match witnessed(root, code):
        case (hazard, witness) if not hazard.is_division:
            outcome = f"its {'fractional power' if root.name == 'power' else 'square root'} is NaN"
            yield warning(hazard, witness, code, outcome, "keep the argument positive, as in `maximum(x, 1e-6)`")
