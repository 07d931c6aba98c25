"""The import statements of a file, and the project's files that they lead to."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgraphlint.source import Source, Unreadable, parse
from msgraphlint.syntax.imports import Finder

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class Import(NamedTuple):
    module: str
    level: int = 0
    # None for `import module`.
    names: list[str] | None = None
    has_alias: bool = False


class Imported(NamedTuple):
    # The files that names are taken from.
    files: set[Path]
    # The stems of what is bound as a whole. An attribute of a package is any module below it.
    namespaces: set[Path]

    def includes(self, file: Path) -> bool:
        return file in self.files or not self.namespaces.isdisjoint((file.with_suffix(""), *file.parents))


def imports_in(source: Source) -> list[Import]:
    """Those inside functions too; none if the file does not parse."""
    try:
        pending: list[ast.AST] = [parse(source)]
    except Unreadable:
        return []
    found = []
    while pending:
        match node := pending.pop():
            case ast.Import(names=names):
                found += [Import(alias.name, has_alias=alias.asname is not None) for alias in names]
            case ast.ImportFrom(module=module, level=level, names=names):
                found.append(Import(module or "", level, [alias.name for alias in names]))
            case _:
                pending += [inner for block in _BLOCKS for inner in getattr(node, block, ())]
    return found


def resolve(importer: Path, imports: Iterable[Import], finder: Finder) -> Imported:
    """All that the interpreter may load for these statements."""
    imported = Imported(set(), set())
    for module, level, names, has_alias in imports:
        stem = finder.find(importer, module, level)
        if names is None:
            depth = 0 if has_alias else module.count(".")
            imported.namespaces.update([(Path(stem), *Path(stem).parents)[depth]] if stem else ())
            continue
        if stem and (file := finder.file_of(stem)):
            imported.files.add(Path(file))
        submodules = (finder.find(importer, f"{module}.{name}".lstrip("."), level) for name in names)
        imported.namespaces.update(map(Path, filter(None, submodules)))
    return imported
