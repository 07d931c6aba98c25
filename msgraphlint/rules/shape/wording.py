"""How the shape rules name the moment at which something goes wrong."""

from __future__ import annotations

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.sizes import Moment
from msgraphlint.syntax.places import Place


def when(moment: Moment | None) -> str:
    if moment is None:
        return ""
    if moment.counter.kind == "remainder":
        return " when the remainder is 0"
    if moment.counter.kind == "draw":
        return f" for the {'lowest' if moment.end == 'first' else 'highest'} draw"
    return f" on the {moment.end} pass of the loop"


def counted_at(moment: Moment | None) -> tuple[tuple[Place, str], ...]:
    if moment is None:
        return ()
    return ((moment.counter.place, f"the {moment.counter.kind}"),)


def severity_of(assumed: bool) -> Severity:
    return Severity.WARNING if assumed else Severity.ERROR
