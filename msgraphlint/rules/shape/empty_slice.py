"""MS301: a slice that is empty, always or on some pass of a loop, and is then reduced."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.emptiness import emptiness_at
from msgraphlint.domains.events import Access
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import ARRAY_KINDS, Emptiness, Kind
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.fixes.template import plan_replace
from msgraphlint.libraries.operators import reducing_operators
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.shape.wording import counted_at, severity_of, when
from msgraphlint.syntax.places import Place

_ADVICE = {
    "prefix": "end the slice at `i + 1`, or start the loop at 1",
    "suffix": "stop the loop one pass earlier",
    "trim": "`:-k` is `:0` when k is 0; end the slice at `length - k`",
    "crossed": "make the slice end after it starts",
}
_OUTCOMES = {
    "sum": "MindSpore up to 2.0 raises here, and later releases silently sum nothing",
    "mean": "its mean is NaN or an error",
}


@rule("MS301", on=reducing_operators())
def check(reduction: Operation, code: Context) -> Iterator[Finding]:
    empty = None if "initial" in reduction.arguments else emptiness_at(reduction.x, reduction.path)
    # NumPy's sum of nothing is 0 on every release, and code relies on that.
    if empty and empty.cause in ("prefix", "suffix") and (reduction.name != "sum" or reduction.kind is Kind.TENSOR):
        outcome = _OUTCOMES.get(reduction.name, "reducing it raises or gives a meaningless number")
        because = ((reduction.place, "reduced here"),)
        yield _finding(empty, f": {outcome}", code, because)


@rule("MS301", on=[Access])
def check_pick(access: Access, code: Context) -> Iterator[Finding]:
    empty = emptiness_at(access.target, access.path)
    is_picked = empty and any(part.position and part.axis == empty.axis for part in access.selectors)
    if empty and is_picked and empty.cause in ("prefix", "suffix") and "IndexError" not in access.path.excused:
        yield _finding(empty, ": indexing it raises IndexError", code, ((code.place(access.node), "indexed here"),))


@rule("MS301", on=[Access])
def check_slice(access: Access, code: Context) -> Iterator[Finding]:
    """A trimmed end, a window and crossed bounds are never meant to be empty, whatever is done with them."""
    empty = code.value_of(access.node).empty if not access.assigned else None
    if not (empty and access.node.parent_of(empty.place.node) and access.target.kind in (*ARRAY_KINDS, Kind.UNKNOWN)):
        return
    if empty.cause == "prefix":
        return
    later = (other for other in code.events(Operation) if other.operator.reduces and other.x.empty is empty)
    reductions = tuple((other.place, "reduced here") for other in later)
    is_window = (
        empty.cause == "suffix"
        and getattr(empty.place.node, "upper", None)
        and empty.moment
        and (reductions or not empty.assumed)
    )
    if empty.cause == "trim" or is_window or (empty.cause == "crossed" and (empty.moment is None or reductions)):
        yield _finding(empty, "", code, reductions)


def _finding(empty: Emptiness, outcome: str, code: Context, because: tuple[tuple[Place, str], ...]) -> Finding:
    moment = when(empty.moment) or (" with these settings" if empty.assumed else "")
    message = f"the slice {code.quote(empty.place, 'here')} is empty{moment}{outcome}"
    related = (*because, *counted_at(empty.moment))
    return Finding(
        empty.place, severity_of(empty.assumed), message, _ADVICE[empty.cause], related, fix=_corrected(empty)
    )


def _corrected(empty: Emptiness) -> Proposal | None:
    source, node = empty.place.module.source, empty.place.node
    match empty.cause, node:
        case "prefix", nodes.Slice(lower=None, upper=nodes.NodeNG() as upper) if empty.moment:
            return plan_replace(upper, source, "{end} + 1", {"end": upper}, "End the slice one later")
        case "suffix", nodes.Slice(
            lower=nodes.BinOp(op="+", left=start, right=nodes.Const(value=1)) as lower, upper=None
        ):
            return plan_replace(lower, source, "{start}", {"start": start}, "Start the slice one earlier")
        case "trim", nodes.Slice(upper=nodes.UnaryOp(operand=count) as upper):
            subscript = next(outer for outer in node.node_ancestors() if isinstance(outer, nodes.Subscript))
            if isinstance(subscript.value, nodes.Name):
                parts = {"x": subscript.value, "count": count}
                return plan_replace(
                    upper, source, f"{{x}}.shape[{empty.axis}] - {{count}}", parts, "Count from the length"
                )
    return None
