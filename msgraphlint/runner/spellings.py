"""Spares parsing the files that lack a word which any import of some modules must spell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

# The first name on the way down from a folder, and the modules that it leads to, each with its own name.
_Way = tuple[str, list[tuple[str, Path]]]
# `from . import name` reads the first, and what lies in the second is found without its name.
_UNSPELLED = ("__init__.py", "src")


class Spellings:
    """An import names the module, and the first step towards it from the nearest folder that holds both files."""

    def __init__(self, modules: Iterable[str]) -> None:
        # By each folder above a module, and then by the entry of that folder that leads to it.
        self._below: dict[Path, dict[str, list[tuple[str, Path]]]] = defaultdict(lambda: defaultdict(list))
        self._ways_from = cache(lambda folder: self._ways(Path(folder)))
        for module in map(Path, modules):
            name = module.parent.name if module.stem == "__init__" else module.stem
            for step in (module, *module.parents[:-1]):
                self._below[step.parent][step.name].append(("" if step is module else _word(name), module))

    def possible_in(self, folder: str, text: str) -> Iterator[Path]:
        """The modules that a file of this folder, with this text, may import."""
        for first, modules in self._ways_from(folder):
            if first in text:
                yield from (module for last, module in modules if last in text)

    def _ways(self, folder: Path) -> list[_Way]:
        above = (folder, *folder.parents)
        return [
            ("" if entry in _UNSPELLED else _word(entry.removesuffix(".py")), modules)
            for outer, come_from in zip(above, ("", *(each.name for each in above)), strict=False)
            for entry, modules in self._below.get(outer, {}).items()
            if entry != come_from
        ]


def _word(name: str) -> str:
    """Only ASCII is the same in every encoding. The empty word is in any text."""
    return name if name.isascii() else ""
