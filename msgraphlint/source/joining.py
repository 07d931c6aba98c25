"""Joins a notebook's cells into one source. Each cell is parsed by itself, as IPython does it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from msgraphlint.diagnostic import Diagnostic
from msgraphlint.source.automagics import automagics_in
from msgraphlint.source.cells import Seams
from msgraphlint.source.magics import python_body
from msgraphlint.source.parsing import parse
from msgraphlint.source.problems import Unreadable
from msgraphlint.source.prompts import without_prompts
from msgraphlint.source.text import Source


def join_cells(path: Path, cells: Mapping[int, str]) -> Source:
    codes = {number: code for number, cell in cells.items() if python_body(code := without_prompts(cell)).strip()}
    seams = Seams(_unused_mark(codes), tuple(codes))
    automagics = automagics_in(codes.values())
    texts = {number: seams.wrap(code, automagics) for number, code in codes.items()}
    alone = {number: Source(path, text, seams=Seams(seams.mark, (number,))) for number, text in texts.items()}
    broken = {number: problem for number, cell in alone.items() if (problem := _problem_of(cell))}
    pasted = {number: cells[number] for number, code in codes.items() if code != cells[number]}
    return Source(path, "".join(texts.values()), seams=replace(seams, pasted=pasted, broken=broken))


def _unused_mark(codes: Mapping[int, str]) -> str:
    taken = set(re.findall(r"#ipynb(\d+):", "\n".join(codes.values())))
    free = next(serial for serial in range(len(taken) + 1) if str(serial) not in taken)
    return f"#ipynb{free}:"


def _problem_of(cell: Source) -> Diagnostic | None:
    try:
        parse(cell)
    except Unreadable as error:
        return replace(error.diagnostic, span=cell.locate(error.diagnostic.span)[1])
    return None
