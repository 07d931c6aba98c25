"""Applies findings' fixes to text. Nothing here writes a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from msgraphlint.diagnostic import Diagnostic, Edit, Span
from msgraphlint.source import Source, Unreadable, apply_edits, parse

_SPARE_ROUNDS = 100


@dataclass(frozen=True)
class Fixed:
    source: Source
    count: int = 0
    # Findings whose fix was left out because the result would not parse.
    rejected: tuple[Diagnostic, ...] = ()


def is_fixable(diagnostic: Diagnostic, unsafe: bool) -> bool:
    return diagnostic.fix is not None and (diagnostic.fix.safe or unsafe)


def rounds_for(findings: int) -> int:
    """When to give up. Fixes that touch each other need a round each, and one fix can lead to another."""
    return _SPARE_ROUNDS + 3 * findings


def fix_source(source: Source, check: Callable[[Source], Iterable[Diagnostic]], unsafe: bool = False) -> Fixed:
    """Fix one text until nothing more applies. `check` gives a text's findings with their edits."""
    latest, count, findings = source, 0, list(check(source))
    for _ in range(rounds_for(len(findings))):
        step = fix_once(latest, findings, unsafe)
        if not step.count:
            return Fixed(latest, count, step.rejected)
        latest, count, findings = step.source, count + step.count, list(check(step.source))
    return Fixed(source)


def fix_once(source: Source, diagnostics: Iterable[Diagnostic], unsafe: bool) -> Fixed:
    """Apply as many of the fixes as do not touch each other."""
    candidates = sorted((found for found in diagnostics if is_fixable(found, unsafe) and _edits(found)), key=_extent)
    batch = _apart(candidates)
    rejected: list[Diagnostic] = []
    fixed = _applied(source, batch)
    if fixed is None:
        rejected = [found for found in candidates if _applied(source, [found]) is None]
        batch = _apart([found for found in candidates if found not in rejected])
        fixed = _applied(source, batch)
    if fixed is None:
        batch = batch[:1]
        fixed = _applied(source, batch) or source
    return Fixed(fixed, len(batch) if fixed.text != source.text else 0, tuple(rejected))


def _edits(diagnostic: Diagnostic) -> tuple[Edit, ...]:
    return diagnostic.fix.edits if diagnostic.fix else ()


def _extent(diagnostic: Diagnostic) -> Span:
    spans = [edit.span for edit in _edits(diagnostic)]
    return Span(*min(span[:2] for span in spans), *max(span[2:] for span in spans))


def _apart(candidates: Sequence[Diagnostic]) -> list[Diagnostic]:
    """A fix that moves code has its lines to itself, since it assumes that the rest of them stays as it is.

    Fixes may share an edit, such as the import that they all need.
    """
    taken: dict[int, Edit] = {}
    # The last column of each line that a fix in place has a claim on.
    claimed: dict[int, int] = {}
    batch = []
    for found in candidates:
        lines = {line: edit for edit in _edits(found) for line in range(edit.span.line, edit.span.end_line + 1)}
        own = _in_place(found)
        is_beside = own is not None and claimed.get(own.line, own.column) < own.column
        if is_beside or all(taken.get(line, edit) == edit for line, edit in lines.items()):
            taken.update(lines)
            batch.append(found)
            if own:
                claimed[own.line] = own.end_column
    return batch


def _in_place(found: Diagnostic) -> Span | None:
    """The finding's span, if its fix changes nothing else and stays on its one line."""
    span, edits = found.span, _edits(found)
    is_inside = all(span[:2] <= edit.span[:2] and edit.span[2:] <= span[2:] for edit in edits)
    adds_lines = any("\n" in edit.text or "\r" in edit.text for edit in edits)
    return span if span.line == span.end_line and is_inside and not adds_lines else None


def _applied(source: Source, batch: Sequence[Diagnostic]) -> Source | None:
    if not batch:
        return source
    try:
        fixed = apply_edits(source, [edit for found in batch for edit in _edits(found)])
        parse(fixed)
    except (Unreadable, ValueError):
        return None
    return fixed
