"""Finds the file that an import means, by path: real repositories have hundreds of packages called `src`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgraphlint.source import Unreadable

# A run that is answered from the cache never loads astroid.
if TYPE_CHECKING:
    from msgraphlint.syntax.module import Module
    from msgraphlint.syntax.workspace import Workspace

# Known by their operators and never read, so that a copy inside the project changes no result.
LIBRARIES = {"mindspore", "numpy", "scipy", "torch", "tensorflow", "cv2", "PIL", *sys.stdlib_module_names}
_ANCESTORS_SEARCHED = 8


def _roots(folder: str, top: str, level: int) -> list[str]:
    ancestors = [folder]
    while (parent := os.path.dirname(ancestors[-1])) != ancestors[-1]:
        ancestors.append(parent)
    if level:
        return ancestors[level - 1 : level]
    if top in LIBRARIES:
        return []
    del ancestors[_ANCESTORS_SEARCHED:]
    return [*ancestors, *(os.path.join(ancestor, "src") for ancestor in ancestors if top != "src")]


# Neighbouring files import the same names.
@lru_cache(maxsize=512)
def _stems(folder: str, name: str, level: int) -> list[str]:
    parts = name.split(".") if name else ()
    return [os.path.join(root, *parts) for root in _roots(folder, name.partition(".")[0], level)]


class Finder:
    """A module is named by its stem: its path without `.py` or `/__init__.py`. Paths are strings here, for speed."""

    def __init__(self, is_file: Callable[[str], bool]) -> None:
        self._is_file = is_file
        self._exists: dict[str, bool] = {}

    @property
    def looked_at(self) -> frozenset[str]:
        return frozenset(self._exists)

    def find(self, importer: Path, name: str, level: int = 0) -> str | None:
        """The stem of the project's module that has this name, seen from the importing file."""
        own = str(importer)
        for stem in _stems(os.path.dirname(own), name, level):
            if self.file_of(stem) not in (None, own):
                return stem
        return None

    def file_of(self, stem: str) -> str | None:
        for candidate in (f"{stem}{os.sep}__init__.py", f"{stem}.py"):
            if candidate not in self._exists:
                self._exists[candidate] = self._is_file(candidate)
            if self._exists[candidate]:
                return candidate
        return None


class Importer(Finder):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.exists)
        self._workspace = workspace
        # What is kept between files holds while this stays the same.
        self.epoch = workspace.epoch
        self._inherited: set[str] = set()

    @property
    def looked_at(self) -> frozenset[str]:
        return super().looked_at | self._inherited

    def depend_on(self, paths: frozenset[str]) -> None:
        """These were looked at for a result that another file's check has left."""
        self._inherited |= paths

    def load(self, path: str) -> Module | None:
        """None for a file that cannot be read; checking that file itself reports it."""
        try:
            return self._workspace.imported(Path(path))
        except Unreadable:
            return None
