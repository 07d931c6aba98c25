"""Spares parsing the files that lack a word which any import of some modules must spell."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

# The first name on the way down from a folder, and the modules that it leads to, each with the names that follow.
_Way = tuple[str, list[tuple[list[str], Path]]]
# `from . import name` reads the first, and what lies in the second is found without its name.
_UNSPELLED = ("__init__.py", "src")


class Spellings:
    """An import names each step towards the module from the nearest folder that holds both files."""

    def __init__(self, modules: Iterable[str]) -> None:
        # By each folder above a module, and then by the entry of that folder that leads to it.
        self._below: dict[str, dict[str, list[tuple[list[str], Path]]]] = defaultdict(lambda: defaultdict(list))
        self._ways_from = cache(self._ways)
        for module in map(Path, modules):
            following: list[str] = []
            for step in (module, *module.parents[:-1]):
                self._below[str(step.parent)][step.name].append((following, module))
                following = [*following, _word(step.name)]

    def possible_in(self, folder: str, text: str) -> Iterator[Path]:
        """The modules that a file of this folder, with this text, may import."""
        for first, modules in self._ways_from(folder, ""):
            if first in text:
                yield from (module for words, module in modules if all(word in text for word in words))

    def _ways(self, folder: str, come_from: str) -> list[_Way]:
        entries = self._below.get(folder, {})
        own = [(_word(entry), modules) for entry, modules in entries.items() if entry != come_from]
        parent, name = os.path.split(folder)
        return own + self._ways_from(parent, name) if name else own


def _word(entry: str) -> str:
    """Only ASCII is the same in every encoding. The empty word is in any text."""
    return entry.removesuffix(".py") if entry.isascii() and entry not in _UNSPELLED else ""
