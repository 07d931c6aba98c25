"""Where a notebook's cells lie in one Python text, and how to take them out again after any number of edits."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgraphlint.diagnostic import Diagnostic
from msgraphlint.source.lexing import split_lines
from msgraphlint.source.magics import indent_of, mask, python_body, unmask
from msgraphlint.source.prompts import with_prompts


class Cell(NamedTuple):
    """Where a cell lies in the joined text. Cells of every kind are numbered, from 1."""

    number: int
    first_line: int
    last_line: int


@dataclass(frozen=True)
class Seams:
    """The lines put between cells. They are statements, so that a fix does not move them as it does comments."""

    mark: str
    numbers: tuple[int, ...]
    # By number, the cells whose prompts are left out of the joined text, as the user wrote them.
    pasted: Mapping[int, str] = field(default_factory=dict, hash=False)
    # By number, the finding of each cell that does not parse. Its lines count from the top of the cell.
    broken: Mapping[int, Diagnostic] = field(default_factory=dict, hash=False)

    @property
    def _closer(self) -> str:
        return f"pass  {self.mark}end"

    @property
    def _opener(self) -> str:
        """IPython accepts a cell that is indented as a whole."""
        return f"if True:  {self.mark}indented\n"

    def wrap(self, code: str, automagics: Container[str]) -> str:
        opener = self._opener if indent_of(python_body(code)) else ""
        # A last CR would join the line end that is added here.
        gap = "\r" if code.endswith("\r") else "\n"
        return f"{opener}{mask(code, self.mark, automagics)}{gap}{self._closer}\n"

    def split(self, text: str) -> dict[int, str]:
        """Each cell's text by its number. Raises ValueError if an edit reached over the end of a cell."""
        *bodies, rest = text.split(f"{self._closer}\n")
        if rest or len(bodies) != len(self.numbers):
            raise ValueError("an edit reaches over the end of a cell")
        codes = (unmask(body.replace(self._opener, "")[:-1], self.mark) for body in bodies)
        return {
            number: with_prompts(code, self.pasted[number]) if number in self.pasted else code
            for number, code in zip(self.numbers, codes, strict=True)
        }

    def cells(self, text: str) -> list[Cell]:
        places = []
        first = 1
        for index, line in enumerate(split_lines(text), 1):
            if line == self._opener:
                first = index + 1
            elif line.startswith(self._closer):
                places.append((first, index - 1))
                first = index + 1
        return [Cell(number, *place) for number, place in zip(self.numbers, places, strict=False)]
