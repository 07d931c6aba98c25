"""A notebook's cells joined into one Python text, and taken apart again after any number of edits."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgraphlint.source.lexing import split_lines
from msgraphlint.source.magics import is_python, mask, unmask

_STARTS_INDENTED = re.compile(r"(?:[ \t]*(?:#[^\r\n]*)?\r?\n)*[ \t]+[^\s#]")


class Cell(NamedTuple):
    """Where a cell lies in the joined text. Cells of every kind are numbered, from 1."""

    number: int
    first_line: int
    last_line: int
    # The first line before which a statement may be inserted: a cell magic such as `%%time` must stay on top.
    first_code_line: int


@dataclass(frozen=True)
class Seams:
    """The lines put between cells. They are statements, so that a fix does not move them as it does comments."""

    mark: str
    numbers: tuple[int, ...]

    @property
    def _closer(self) -> str:
        return f"pass  {self.mark}end"

    @property
    def _opener(self) -> str:
        """IPython accepts a cell that is indented as a whole."""
        return f"if True:  {self.mark}indented\n"

    def wrap(self, code: str) -> str:
        opener = self._opener if _STARTS_INDENTED.match(code) else ""
        # A last CR would join the line end that is added here.
        gap = "\r" if code.endswith("\r") else "\n"
        return f"{opener}{mask(code, self.mark)}{gap}{self._closer}\n"

    def split(self, text: str) -> dict[int, str]:
        """Each cell's code by its number. Raises ValueError if an edit reached over the end of a cell."""
        *bodies, rest = text.split(f"{self._closer}\n")
        if rest or len(bodies) != len(self.numbers):
            raise ValueError("an edit reaches over the end of a cell")
        codes = (unmask(body.replace(self._opener, "")[:-1], self.mark) for body in bodies)
        return dict(zip(self.numbers, codes, strict=True))

    def cells(self, text: str) -> list[Cell]:
        places = []
        first = first_code = 1
        for index, line in enumerate(split_lines(text), 1):
            if line == self._opener:
                first = first_code = index + 1
            elif line.startswith(self._closer):
                places.append((first, index - 1, first_code))
                first = first_code = index + 1
            elif f"{self.mark}%%" in line:
                first_code = index + 1
        return [Cell(number, *place) for number, place in zip(self.numbers, places, strict=False)]


def join_cells(codes: Mapping[int, str]) -> tuple[str, Seams]:
    python = {number: code for number, code in codes.items() if code.strip() and is_python(code)}
    taken = set(re.findall(r"#ipynb(\d+):", "\n".join(python.values())))
    free = next(serial for serial in range(len(taken) + 1) if str(serial) not in taken)
    seams = Seams(f"#ipynb{free}:", tuple(python))
    return "".join(map(seams.wrap, python.values())), seams
