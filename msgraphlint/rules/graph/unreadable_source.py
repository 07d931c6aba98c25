"""MS109: the compiler reads a function's text again, and refuses text that Python accepts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from astroid import nodes

from msgraphlint.diagnostic import Span
from msgraphlint.domains.events import Exit
from msgraphlint.fixes import plan_indent
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused
from msgraphlint.syntax.layout import indent_of, layout_of, lines_left_of


@rule("MS109", on=[Exit], compiled_only=True)
def check(end: Exit, code: Context) -> Iterator[Finding]:
    function, source = code.activation.function, code.source
    # A function inside a compiled one is read with it.
    if function is None or (function.closure and function.closure.compiled):
        return
    if not isinstance(node := function.node, nodes.FunctionDef):
        return

    def at_line(line: int, column: int, construct: str, what: Message, advice: Message) -> Iterator[Finding]:
        found = refused(code, node, construct, what, advice, parsed=True, path=code.activation.entry)
        return (replace(one, span=Span(line, column, line, len(source.line(line).rstrip()) + 1)) for one in found)

    if at := source.first_undecoded:
        what = Message("refused.comment-not-utf-8")
        yield from at_line(*at, "comment-not-utf-8", what, Message("help.save-as-utf-8"))
    if lines := lines_left_of(node, source):
        is_comment = lines[0] in layout_of(source).comments and source.line(lines[0]).lstrip().startswith("#")
        if is_comment:
            construct, what = "comment-at-margin", Message("refused.comment-at-margin", function=node.name)
        else:
            construct, what = "line-at-margin", Message("refused.line-at-margin", function=node.name)
        column = len(indent_of(source.line(lines[0]))) + 1
        for finding in at_line(lines[0], column, construct, what, Message("help.indent")):
            yield replace(finding, fix=plan_indent(node, source, lines))
