"""From the paths that a user names to the files to check."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgraphlint.config import Resolver
from msgraphlint.config.gitignore import Ignored
from msgraphlint.config.projects import kept


class Visit(NamedTuple):
    """The paths that a search keeps of one folder, and the rules that its folders inherit."""

    files: list[str]
    folders: list[str]
    ignored: Ignored


def discover(paths: Iterable[Path], resolver: Resolver) -> list[Path]:
    """The files in order, each once however many links lead to it. Paths are absolute."""
    found: set[str] = set()
    for path in paths:
        if resolver.refuses(path):
            continue
        found.update(_search(str(path), resolver) if path.is_dir() else [str(path)])
    by_identity: dict[object, str] = {}
    for name in sorted(found, key=lambda name: (os.path.islink(name), name)):
        by_identity.setdefault(_identity(name), name)
    return [Path(name) for name in sorted(by_identity.values())]


def _identity(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return path
    # Some network file systems number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else path


def _search(top: str, resolver: Resolver) -> Iterator[str]:
    """Links to folders are not followed, so there are no loops."""
    pending = [(top, Ignored.above(top))]
    while pending:
        folder, ignored = pending.pop()
        listing = resolver.projects.listing(folder)
        if not listing.readable:
            # Checking it gives the finding that says why it cannot be read.
            yield folder
        if folder == top or not listing.is_environment:
            files, folders, ignored = visit(folder, ignored, resolver)
            yield from files
            pending += [(path, ignored) for path in folders]


def visit(folder: str, ignored: Ignored, resolver: Resolver) -> Visit:
    listing = resolver.projects.listing(folder)
    if not resolver.value("respect-gitignore", folder, True):
        ignored = Ignored()
    else:
        # A repository inside another has only its own rules.
        ignored = Ignored.above(folder) if listing.is_repository else ignored
        ignored = ignored.with_file(folder) if ".gitignore" in listing.files else ignored
    exclusions = resolver.exclusions(folder)
    files = kept(folder, listing.code, exclusions, ignored)
    return Visit(list(files), list(kept(folder, listing.folders, exclusions, ignored, are_folders=True)), ignored)
