"""How the shape rules name the moment at which something goes wrong."""

from __future__ import annotations

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.sizes import Moment
from msgraphlint.messages import Message
from msgraphlint.rules.context import Reasons

_COUNTERS = {
    "loop": Message("related.loop"),
    "draw": Message("related.draw"),
    "remainder": Message("related.remainder"),
    "step": Message("related.step"),
}


def when(moment: Moment) -> Message:
    match moment.counter.kind, moment.end:
        case "remainder", _:
            return Message("shape.at-zero-remainder")
        case "draw", "first":
            return Message("shape.at-lowest-draw")
        case "draw", _:
            return Message("shape.at-highest-draw")
        case _, "first":
            return Message("shape.in-first-iteration")
    return Message("shape.in-last-iteration")


def counted_at(moment: Moment | None) -> Reasons:
    return ((moment.counter.place, _COUNTERS[moment.counter.kind]),) if moment else ()


def severity_of(assumed: bool) -> Severity:
    return Severity.WARNING if assumed else Severity.ERROR
