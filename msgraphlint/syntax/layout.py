"""What the tokenizer knows and the trees do not: comments, and which lines make one logical line."""

from __future__ import annotations

import tokenize
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from msgraphlint.source import Source, split_lines

if TYPE_CHECKING:
    from astroid import nodes

_BLANK = {tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER}


class Comment(NamedTuple):
    line: int
    column: int
    text: str


@dataclass(frozen=True)
class Layout:
    comments: dict[int, Comment] = field(default_factory=dict)
    # The lines of the statement, or of the head of the compound statement, that each line is part of.
    statements: dict[int, range] = field(default_factory=dict)
    # Lines that a comment can end: not those that end in a backslash or inside a string.
    open_ends: set[int] = field(default_factory=set)

    def logical_line(self, line: int) -> range:
        return self.statements.get(line, range(line, line + 1))

    def has_only_comment(self, line: int) -> bool:
        return line in self.comments and line not in self.statements


@lru_cache(maxsize=4)
def layout_of(source: Source) -> Layout:
    layout = Layout()
    lines = (line.rstrip("\r\n") + "\n" for line in split_lines(source.parsable_text))
    start = None
    # Half-typed code keeps the comments that come before the fault.
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(lambda: next(lines, "")):
            line, column = token.start
            if token.type == tokenize.COMMENT:
                layout.comments[line] = Comment(line, column + 1, token.string)
            elif token.type == tokenize.NEWLINE:
                statement = range(start or line, line + 1)
                layout.statements.update(dict.fromkeys(statement, statement))
                start = None
            elif token.type not in _BLANK:
                start = start or line
            if token.type in (tokenize.NL, tokenize.NEWLINE):
                layout.open_ends.add(line)
    return layout


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t\f"))].rpartition("\f")[2]


def lines_left_of(function: nodes.FunctionDef, source: Source) -> list[int]:
    """The lines that `inspect` gives as a function's source, and that lack the indentation of its `def`."""
    first, last = function.lineno or 1, function.end_lineno or 1
    indent = indent_of(source.line(first))
    if not indent or not function.body:
        return []
    # Comments after the last statement count, up to the last that is indented as the body is.
    depth = function.body[0].col_offset or 0
    for number in range(last + 1, len(source.lines) + 1):
        if not (text := source.line(number).lstrip()):
            continue
        if not text.startswith("#"):
            break
        last = number if len(indent_of(source.line(number))) >= depth else last
    lines = enumerate(source.lines[first - 1 : last], first)
    return [number for number, line in lines if not line.startswith(indent) and line.strip()]
