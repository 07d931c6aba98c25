"""Keeps up with typing by leaving out work that made no difference before. A full check follows and corrects it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from msgraphlint.diagnostic import Diagnostic
from msgraphlint.findings import merge
from msgraphlint.options import Options
from msgraphlint.server.outline import Part, untouched


class _Checked(NamedTuple):
    options: Options
    outline: list[Part]
    findings: list[Diagnostic]


class Draft:
    """The findings that start and lie in one document, from one text to the next."""

    def __init__(self, check: Callable[[Options], list[Diagnostic]]) -> None:
        self._check = check
        self._last: _Checked | None = None
        # Following calls into other files was seen to add nothing here.
        self._stays_home = False

    def in_full(self, outline: list[Part], options: Options) -> list[Diagnostic]:
        findings = self._check(options)
        if self._last is None or (self._last.options, self._last.findings) != (options, findings):
            self._stays_home = findings == self._check(replace(options, stays_home=True))
        self._last = _Checked(options, outline, findings)
        return findings

    def quickly(self, outline: list[Part], options: Options) -> list[Diagnostic]:
        last = self._last
        if last is None or last.options != options:
            return self.in_full(outline, options)
        same = untouched(last.outline, outline, {found.span.line for found in last.findings})
        same_lines = {line for twin in same.values() for line in twin.lines}
        skipped = frozenset(part.lines[-1] for part in same)
        fresh = self._check(replace(options, stays_home=self._stays_home, skipped=skipped))
        findings = merge([*fresh, *(found for found in last.findings if found.span.line in same_lines)])
        self._last = _Checked(options, outline, findings)
        return findings
