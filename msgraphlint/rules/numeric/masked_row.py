"""MS410: softmax over a row that a mask can fill with -inf."""

from __future__ import annotations

import math
from collections.abc import Iterator

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.operation import Operation
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule


@rule("MS410", on=("softmax", "log_softmax"))
def check(softmax: Operation, code: Context) -> Iterator[Finding]:
    filling = (w for w in softmax.x.witnesses if w.value == -math.inf and w.everywhere and w.origin.kind == "mask")
    witness = next(filling, None)
    if witness and not softmax.masked_by:
        place = witness.origin.place
        message = (
            f"the mask on {code.line_of(place)} can fill a whole row with -inf, and the softmax of such a row is NaN"
        )
        advice = "mask with a large finite number that the dtype holds, such as -1e4"
        yield Finding(softmax.node, Severity.WARNING, message, advice, ((place, "-inf is filled in here"),))
