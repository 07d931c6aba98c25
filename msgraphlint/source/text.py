"""The text of one file, and positions in it."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Protocol

from msgraphlint.diagnostic import Diagnostic, Span
from msgraphlint.source.cells import Cell, Seams
from msgraphlint.source.encoding import UNDECODED, declared_encoding, parsable
from msgraphlint.source.lexing import split_lines
from msgraphlint.source.magics import unmask
from msgraphlint.source.notebook import json_lines
from msgraphlint.source.prompts import prompts_for

_REFUSED_IN_COMMENTS = re.compile("[\0\ud800-\udfff]")


class Positioned(Protocol):
    """A node of `ast` or astroid. Both count columns in UTF-8 bytes."""

    @property
    def lineno(self) -> int | None: ...
    @property
    def col_offset(self) -> int | None: ...
    @property
    def end_lineno(self) -> int | None: ...
    @property
    def end_col_offset(self) -> int | None: ...


@dataclass(frozen=True)
class Stored:
    """A file as it was read."""

    data: bytes
    encoding: str
    # For a notebook, its JSON.
    text: str


@dataclass(frozen=True)
class Source:
    """Python code with its own line ends and without a byte order mark. A notebook is its cells' code, joined.

    A byte of a comment that is not UTF-8 is a lone surrogate, U+DC80 to U+DCFF.
    """

    path: Path
    text: str
    stored: Stored | None = field(default=None, compare=False, repr=False)
    seams: Seams | None = field(default=None, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        """The lines, each with its line end."""
        return split_lines(self.text)

    @cached_property
    def encoding(self) -> str:
        """The codec that the `coding` line names, such as `gbk`, or else `utf-8`. An editor's buffer has one too."""
        head = "" if self.seams else "".join(self.lines[:2])
        try:
            return declared_encoding(head.encode("utf-8", "replace"))
        except SyntaxError:
            return "utf-8"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines))]

    def line(self, number: int) -> str:
        """One line without its line end; empty past the end of the file."""
        return self.lines[number - 1].rstrip("\r\n") if 0 < number <= len(self.lines) else ""

    def column(self, line: int, byte_offset: int) -> int:
        text = self.line(line)
        if text.isascii():
            return byte_offset + 1
        return len(text.encode("utf-8", "replace")[:byte_offset].decode("utf-8", "ignore")) + 1

    def span(self, node: Positioned) -> Span:
        line = node.lineno or 1
        end_line = node.end_lineno or line
        return Span(
            line, self.column(line, node.col_offset or 0), end_line, self.column(end_line, node.end_col_offset or 0)
        )

    def offset(self, line: int, column: int) -> int:
        return self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column of a character of the text, or of its end."""
        last = len(self.lines) + self.text.endswith(("\r", "\n"))
        line = max(min(bisect_right(self._line_starts, offset), last), 1)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def first_undecoded(self) -> tuple[int, int] | None:
        """The line and the column of the first byte that is not UTF-8."""
        found = UNDECODED.search(self.text)
        return self.position(found.start()) if found else None

    def segment(self, span: Span) -> str:
        return self.text[self.offset(span.line, span.column) : self.offset(span.end_line, span.end_column)]

    @cached_property
    def cells(self) -> list[Cell]:
        return self.seams.cells(self.text) if self.seams else []

    def cell_at(self, line: int) -> Cell | None:
        """The notebook cell that holds this line, or that ends just before it."""
        if not self.cells:
            return None
        index = bisect_left(self.cells, line, key=lambda cell: cell.last_line + 1)
        return self.cells[min(index, len(self.cells) - 1)]

    @cached_property
    def parsable_text(self) -> str:
        """The text for a parser or a tokenizer, line for line. A cell that does not parse is a comment."""
        if not self.seams:
            return parsable(self.text)
        lines = self.lines.copy()
        first = 0
        for cell in self.cells:
            # With the seams around the cell, so that nothing in it is a statement.
            stop = cell.last_line + 1
            if cell.number in self.seams.broken:
                lines[first:stop] = ("#" + _REFUSED_IN_COMMENTS.sub("?", line) for line in lines[first:stop])
            first = stop
        return "".join(lines)

    @cached_property
    def cell_problems(self) -> tuple[Diagnostic, ...]:
        """One finding for each cell of a notebook that does not parse."""
        problems = []
        for cell in self.cells:
            if self.seams and (problem := self.seams.broken.get(cell.number)):
                span, above = problem.span, cell.first_line - 1
                moved = span._replace(line=span.line + above, end_line=span.end_line + above)
                problems.append(replace(problem, span=moved))
        return tuple(problems)

    def written_line(self, number: int) -> str:
        """One line as the user wrote it, with a notebook's magics and prompts showing."""
        line = unmask(self.line(number), self.seams.mark) if self.seams else self.line(number)
        return self._prompts.get(number, "") + UNDECODED.sub("\ufffd", line)

    @cached_property
    def _prompts(self) -> dict[int, str]:
        prompts: dict[int, str] = {}
        for cell in self.cells:
            if self.seams and (pasted := self.seams.pasted.get(cell.number)):
                code = unmask("".join(self.lines[cell.first_line - 1 : cell.last_line])[:-1], self.seams.mark)
                prompts.update(enumerate(prompts_for(code, pasted), cell.first_line))
        return prompts

    def locate(self, span: Span) -> tuple[int | None, Span]:
        """A place as the user counts it: in a notebook, the cell's number and the span within that cell."""
        cell = self.cell_at(span.line)
        if cell is None:
            return None, span
        start, end = self._within(cell, span.line, span.column), self._within(cell, span.end_line, span.end_column)
        return cell.number, Span(*start, *end)

    def json_line(self, cell: int, line: int) -> int:
        """The line of the notebook's file that holds this line of a cell."""
        lines = self._json_lines.get(cell, [1])
        return lines[min(line, len(lines)) - 1]

    @cached_property
    def _json_lines(self) -> dict[int, list[int]]:
        return json_lines(self.stored.text, set(self.seams.numbers)) if self.stored and self.seams else {}

    def _within(self, cell: Cell, line: int, column: int) -> tuple[int, int]:
        if line < cell.first_line:
            return 1, 1
        held = min(line, cell.last_line)
        column += len(self._prompts.get(held, ""))
        past_end = len(self.written_line(held)) + 1
        return held - cell.first_line + 1, min(column, past_end) if held == line else past_end
