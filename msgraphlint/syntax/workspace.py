"""The files that a run has read, and the unsaved text that stands in for some of them."""

from __future__ import annotations

import os
from collections import OrderedDict
from collections.abc import Hashable
from pathlib import Path

from msgraphlint.source import Source, read_source
from msgraphlint.syntax.module import Module

# Trees take about 1 kB for each 10 characters of source.
_CHARACTERS_KEPT = 800_000
_MOST_CLEAN = 20_000
_MOST_PATHS = 20_000
_LARGE = 20_000
_SHED_FACTOR = 6


class Workspace:
    """Paths are absolute. A tree is kept until `put` or `forget` says that its file changed."""

    def __init__(self) -> None:
        self._overlays: dict[Path, Source] = {}
        self._modules: OrderedDict[Path, Module] = OrderedDict()
        self._weights: dict[Path, int] = {}
        self._total = 0
        self._exists: dict[str, bool] = {}
        # Counts the changes to files.
        self.epoch = 0
        # The tree of the text that `put` last replaced.
        self._replaced: Module | None = None
        # Texts that import nothing of the project and have no findings. Repositories of models hold many copies.
        self.clean: set[Hashable] = set()

    def remember_as_clean(self, content: Hashable) -> None:
        if len(self.clean) >= _MOST_CLEAN:
            self.clean.clear()
        self.clean.add(content)

    def put(self, source: Source) -> None:
        """Use this text in place of what is on disk."""
        self._replaced = self._modules.get(source.path, self._replaced)
        self.forget(source.path)
        self._overlays[source.path] = source

    def forget(self, path: Path) -> None:
        """Read this file from disk the next time it is needed."""
        self.epoch += 1
        self._exists.pop(str(path), None)
        self._overlays.pop(path, None)
        self._drop_tree(path)

    def exists(self, path: str) -> bool:
        if path not in self._exists:
            if len(self._exists) >= _MOST_PATHS:
                self._exists.clear()
            self._exists[path] = os.path.isfile(path) or (bool(self._overlays) and Path(path) in self._overlays)
        return self._exists[path]

    def source(self, path: Path) -> Source:
        """Raises Unreadable."""
        if path in self._modules:
            return self._modules[path].source
        return self._overlays.get(path) or read_source(path)

    def module(self, path: Path, source: Source | None = None) -> Module:
        """Raises Unreadable. `source` spares reading the file again."""
        if path in self._modules:
            self._modules.move_to_end(path)
            return self._modules[path]
        module = self._modules[path] = Module(source or self.source(path))
        if self._replaced and self._replaced.path == path:
            module.succeed(self._replaced)
            self._replaced = None
        self._weigh(path, len(module.source.text))
        return module

    def imported(self, path: Path) -> Module:
        """Like `module`. Of a large file that is imported, few functions are needed, and by many files."""
        module = self.module(path)
        size = len(module.source.text)
        if size > _LARGE and self._weights[path] == size and module.tree.body and module.vocabulary:
            module.shed()
            self._weigh(path, size // _SHED_FACTOR)
        return module

    def _weigh(self, path: Path, weight: int) -> None:
        self._total += weight - self._weights.get(path, 0)
        self._weights[path] = weight
        while self._total > _CHARACTERS_KEPT and len(self._modules) > 1:
            self._drop_tree(next(iter(self._modules)))

    def _drop_tree(self, path: Path) -> None:
        if module := self._modules.pop(path, None):
            module.shed()
            self._total -= self._weights.pop(path)
