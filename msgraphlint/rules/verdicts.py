"""Turns "this is construct X of the table of releases" into a finding for the targeted releases."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from astroid import nodes

from msgraphlint.analyses.confidence import is_kept_out_of_graphs
from msgraphlint.diagnostic import Severity
from msgraphlint.domains.events import Activation
from msgraphlint.domains.paths import Path
from msgraphlint.fixes.proposal import Proposal
from msgraphlint.messages import Message, Text
from msgraphlint.releases import FIRST_WITH_LEVELS, Impact, describe
from msgraphlint.rules.context import Context, Finding, Reasons
from msgraphlint.syntax.places import Place

_DIFFERENT_RESULT = "MS206"
# A fix, or what plans it. Some take long, and most constructs compile on the target.
Planned = Proposal | Callable[[], Proposal | None] | None


def impact_at(code: Context, path: Path, construct: str, parsed: bool) -> Impact:
    """A `parsed` construct is refused as soon as the compiler reads it; any other only where it is evaluated."""
    impact = code.target.impact(construct)
    if not impact or is_kept_out_of_graphs(path) or (path.runs and not parsed):
        return Impact()
    if path.runs:
        impact = Impact(impact.fails, (), impact.certain and not impact.differs)
    if path.pruned:
        impact = _limited(impact, code.target.impact("dead-under-self-flag"))
    for limit in _run_by_python(code.activation):
        impact = _limited(impact, code.target.impact(limit))
    return impact


def _limited(impact: Impact, limit: Impact) -> Impact:
    fails, differs = (tuple(one for one in part if one in limit.fails) for part in (impact.fails, impact.differs))
    return Impact(fails, differs, impact.certain and limit.certain)


def _run_by_python(activation: Activation | None) -> Iterator[str]:
    """Some releases leave a property, or a method of a plain object, to Python. These constructs say which do not."""
    while activation and activation.compiled:
        cls = activation.receiver.cls if activation.receiver else None
        if cls and not cls.is_cell and "jit_class" not in cls.roles and not activation.is_entry:
            yield "plain-object-method-with-syntax"
        if activation.function and "property" in activation.function.roles:
            owner = activation.function.owner
            if cls and cls.is_cell and owner and not owner.is_cell:
                yield "mixin-property-with-syntax"
            else:
                yield "jit-class-property-with-syntax" if cls and "jit_class" in cls.roles else "property-with-syntax"
        activation = activation.caller


def _level(code: Context, impact: Impact) -> tuple[Message, ...]:
    has_levels = max((*impact.fails, *impact.differs)) >= FIRST_WITH_LEVELS
    return (Message("graph.strict-level"),) if code.target.level == "strict" and has_levels else ()


def _severity(impact: Impact, path: Path, code: Context, parsed: bool) -> Severity:
    # Old releases parse every branch, so no setting can avoid what they refuse.
    is_unavoidable = not path.optional or (parsed and code.target.impact("dead-under-self-flag").certain)
    return Severity.ERROR if impact.certain and is_unavoidable else Severity.WARNING


def refused(
    code: Context,
    node: nodes.NodeNG,
    construct: str,
    refusal: Message,
    advice: Text,
    fix: Planned = None,
    *,
    parsed: bool = False,
    path: Path | None = None,
    because: Reasons = (),
    difference: Message | None = None,
    detail: tuple[Message, ...] = (),
    differing_code: str = _DIFFERENT_RESULT,
) -> Iterator[Finding]:
    """`refusal` is said of the releases that refuse the construct, `difference` of those that compile it wrongly."""
    path = path or code.path_to(node)
    impact = impact_at(code, path, construct, parsed)
    if not impact:
        return
    sentences = [refusal.on(impact.fails)] if impact.fails else []
    if impact.differs:
        difference = difference or Message("differs.code", code=code.quote(node))
        sentences.append(difference.on(impact.differs))
    yield Finding(
        node,
        _severity(impact, path, code, parsed),
        (*sentences, *detail, *_level(code, impact)),
        advice,
        because,
        describe(tuple(sorted((*impact.fails, *impact.differs)))),
        fix() if callable(fix) else fix,
        None if impact.fails else differing_code,
    )


def silently_differs(
    code: Context,
    at: nodes.NodeNG | Place,
    path: Path,
    construct: str,
    message: Message,
    advice: Text,
    because: Reasons = (),
) -> Iterator[Finding]:
    impact = impact_at(code, path, construct, parsed=False)
    if impact:
        refusal = (Message("refused.this").on(impact.fails), *_level(code, impact)) if impact.fails else ()
        releases = describe(tuple(sorted((*impact.fails, *impact.differs))))
        yield Finding(at, _severity(impact, path, code, parsed=False), (message, *refusal), advice, because, releases)


def if_supported(code: Context, fix: Proposal | None, *constructs: str) -> Proposal | None:
    """The fix, unless a targeted release would refuse the constructs that it writes."""
    return fix if code.target.supports(*constructs) else None
