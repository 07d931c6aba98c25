"""Finds the file that an import means, by path: real repositories have hundreds of packages called `src`."""

from __future__ import annotations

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


def _roots(folder: Path, top: str, level: int) -> list[Path]:
    ancestors = [folder, *folder.parents]
    if level:
        return ancestors[level - 1 : level]
    if top in LIBRARIES:
        return []
    del ancestors[_ANCESTORS_SEARCHED:]
    return [*ancestors, *(ancestor / "src" for ancestor in ancestors if top != "src")]


# Neighbouring files import the same names, and making a path costs more than asking the disk for it.
@lru_cache(maxsize=512)
def _stems(folder: Path, name: str, level: int) -> list[Path]:
    return [root.joinpath(*name.split(".")) for root in _roots(folder, name.partition(".")[0], level)]


@lru_cache(maxsize=4096)
def _files_of(stem: Path) -> tuple[Path, Path]:
    return stem / "__init__.py", Path(f"{stem}.py")


class Finder:
    """A module is named by its stem: its path without `.py` or `/__init__.py`."""

    def __init__(self, is_file: Callable[[Path], bool]) -> None:
        self._is_file = is_file
        self._exists: dict[Path, bool] = {}

    @property
    def looked_at(self) -> frozenset[Path]:
        return frozenset(self._exists)

    def roots(self, importer: Path, name: str, level: int) -> list[Path]:
        """The folders under which the dotted name may lie, the likeliest first."""
        return list(_roots(importer.parent, name.partition(".")[0], level))

    def find(self, importer: Path, name: str, level: int = 0) -> Path | None:
        """The stem of the project's module that has this name, seen from the importing file."""
        for stem in _stems(importer.parent, name, level):
            if self.file_of(stem) not in (None, importer):
                return stem
        return None

    def file_of(self, stem: Path) -> Path | None:
        for candidate in _files_of(stem):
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
        self._inherited: set[Path] = set()

    @property
    def looked_at(self) -> frozenset[Path]:
        return super().looked_at | self._inherited

    def depend_on(self, paths: frozenset[Path]) -> None:
        """These were looked at for a result that another file's check has left."""
        self._inherited |= paths

    def load(self, path: Path) -> Module | None:
        """None for a file that cannot be read; checking that file itself reports it."""
        try:
            return self._workspace.imported(path)
        except Unreadable:
            return None
