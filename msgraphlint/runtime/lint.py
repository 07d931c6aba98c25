"""What the linter says about a line at which a trace stopped."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgraphlint import linter
from msgraphlint.diagnostic import Diagnostic
from msgraphlint.findings import merge
from msgraphlint.options import Options
from msgraphlint.output.terminal import CYAN, paint, printable
from msgraphlint.runtime.sites import Site
from msgraphlint.syntax.workspace import Workspace


def findings_at(site: Site, callers: Iterable[str] = ()) -> list[Diagnostic]:
    """The numeric and shape findings on the site's line. A helper's are found from the files that call it."""
    path, workspace = Path(site.filename).resolve(), Workspace()
    found: list[Diagnostic] = []
    for start in dict.fromkeys([path, *(Path(caller).resolve() for caller in callers)]):
        try:
            found += linter.analyse(start, workspace, Options()).diagnostics
        except Exception:
            # The hit took a whole run to find; `msgraphlint check` reports this fault.
            continue
    return [
        finding
        for finding in merge(found)
        if finding.path == path
        and finding.span.line <= site.line <= finding.span.end_line
        and finding.category in ("numeric", "shape")
    ]


def labelled(label: str, text: str, colour: bool) -> str:
    return f"{paint(label + ':', CYAN, colour)} {printable(text)}"


def describe(findings: Iterable[Diagnostic], colour: bool) -> Iterator[str]:
    for finding in findings:
        yield labelled("lint", f"{finding.code} {finding.name}: {finding.message}", colour)
        if finding.help:
            yield labelled("help", finding.help, colour)


def as_json(findings: Iterable[Diagnostic]) -> list[dict[str, str]]:
    return [{"code": finding.code, "name": finding.name, "message": finding.message} for finding in findings]
