"""MS405: acos, asin, atanh or acosh of a value that can leave their domain."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.operation import Operation
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.numeric.wording import INVERSE_TRIGONOMETRY, warning, witnessed
from msgraphlint.rules.registry import rule


@rule("MS405", on=INVERSE_TRIGONOMETRY)
def check(inverse: Operation, code: Context) -> Iterator[Finding]:
    if found := witnessed(inverse, code):
        limits = "1 + 1e-6, None" if inverse.name == "arccosh" else "-1 + 1e-6, 1 - 1e-6"
        outcome = f"{inverse.spelling.lower()} gives {'Inf' if abs(found[1].value) == 1 else 'NaN'}"
        yield warning(*found, code, outcome, f"clip it first: `clip(x, {limits})`")
