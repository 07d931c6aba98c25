"""The requirements on MindSpore in each kind of file that lists dependencies."""

from __future__ import annotations

import ast
import configparser
import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgraphlint.config.files import parse_toml, read_text
from msgraphlint.source import Unreadable, parse, read_source

if TYPE_CHECKING:
    from msgraphlint.config.specifiers import Demand

# The group that is always installed. Extras and other groups have the names of their places in the file.
MAIN = ""
_MAIN_TABLES = (
    *("project.dependencies", "tool.poetry.dependencies", "tool.setuptools.dynamic.dependencies"),
    *("tool.uv.constraint-dependencies", "tool.pixi.dependencies", "tool.pixi.pypi-dependencies", "packages"),
)
_COMMENT = re.compile(r"(^|\s)#.*")
_INCLUDE = re.compile(r"(?:-[rc]|--requirement|--constraint)[\s=]*(.+)")

Grouped = Iterator[tuple[str, "Demand"]]


def demands_in(path: Path) -> list[tuple[str, Demand]]:
    """Each with its group. A file that its own tool could not read asks for nothing."""
    readers = {".toml": _toml, "": _toml, ".cfg": _setup_cfg, ".py": _setup_py, ".yml": _conda, ".yaml": _conda}
    if os.path.isfile(path):
        with suppress(OSError, ValueError, RecursionError, Unreadable, configparser.Error):
            if path.suffix in readers:
                return list(readers[path.suffix](path))
            return _grouped(MAIN, _pip_files([path]))
    return []


def _grouped(group: str, demands: Iterable[Demand]) -> list[tuple[str, Demand]]:
    return [(group, demand) for demand in demands]


def _is_mindspore(text: str) -> bool:
    """Most projects do not list MindSpore, and are spared the import of `packaging`."""
    return "mindspore" in text.lower()


def _pip(text: str) -> Iterator[Demand]:
    if _is_mindspore(text):
        from msgraphlint.config.specifiers import from_pip

        yield from from_pip(_COMMENT.sub("", text))


def _match_spec(text: str) -> Iterator[Demand]:
    if _is_mindspore(text):
        from msgraphlint.config.specifiers import from_conda

        yield from from_conda(text)


def _pip_files(paths: Iterable[Path], lines: Iterable[str] = (), folder: Path = Path()) -> Iterator[Demand]:
    """Follows `-r` and `-c`. conda also installs from such files, and `conda list --export` writes them."""
    pending = [(line, folder) for line in lines] + [(f"-r {shlex.quote(path.name)}", path.parent) for path in paths]
    seen = set()
    for line, base in pending:
        text = _COMMENT.sub("", line).strip()
        if include := _INCLUDE.fullmatch(text):
            with suppress(OSError, ValueError):
                path = base / shlex.split(include[1].replace("\\", "/"))[0].removeprefix("file:")
                if os.path.isfile(path) and os.path.realpath(path) not in seen:
                    seen.add(os.path.realpath(path))
                    pending += [(each, path.parent) for each in _logical_lines(read_text(path))]
        else:
            # Options such as `--hash` follow the requirement.
            requirement = re.split(r"\s--?[a-zA-Z]", text)[0]
            yield from list(_pip(requirement)) or _match_spec(requirement)


def _logical_lines(text: str) -> list[str]:
    """A backslash continues any line but a comment."""
    return re.sub(r"(?m)^[ \t]*#.*", "", text).replace("\\\n", "").split("\n")


def _toml(path: Path) -> Grouped:
    yield from _in_toml(parse_toml(read_text(path)), (), path.parent)


def _in_toml(table: dict[str, Any], keys: tuple[str, ...], folder: Path) -> Grouped:
    """Every tool calls its lists `dependencies`, `dependency-groups`, `dev-packages` or the like."""
    for key, value in table.items():
        place = (*keys, key)
        is_wanted = any("dependenc" in each or each.endswith("packages") for each in keys)
        is_list = is_wanted or "dependenc" in key
        is_one_package = is_wanted and _is_mindspore(key) and not _is_list_of_texts(value)
        is_files = is_wanted and key == "file" and keys[:2] == ("tool", "setuptools")
        name = ".".join(keys if is_one_package or is_files else place)
        group = MAIN if name in _MAIN_TABLES else name
        if is_files:
            files = value if isinstance(value, list) else [value]
            yield from _grouped(group, _pip_files(folder / str(file) for file in files))
        elif is_one_package:
            from msgraphlint.config.specifiers import from_table

            yield from _grouped(group, from_table(key, value))
        elif isinstance(value, dict):
            yield from _in_toml(value, place, folder)
        elif is_list and isinstance(value, list):
            yield from ((group, demand) for item in value if isinstance(item, str) for demand in _pip(item))


def _is_list_of_texts(value: Any) -> bool:
    """Such a list is an extra, even if it is called `mindspore`."""
    return isinstance(value, list) and any(isinstance(item, str) for item in value)


def _setup_cfg(path: Path) -> Grouped:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(read_text(path))
    lists = dict(parser["options.extras_require"]) if "options.extras_require" in parser else {}
    lists[MAIN] = parser.get("options", "install_requires", fallback="")
    for group, text in lists.items():
        if text.strip().startswith("file:"):
            names = text.partition(":")[2].split(",")
            yield from _grouped(group, _pip_files(path.parent / name.strip() for name in names))
        else:
            # As in setuptools, a semicolon separates requirements only in a list of one line.
            yield from ((group, demand) for line in text.split("\n" if "\n" in text else ";") for demand in _pip(line))


def _setup_py(path: Path) -> Grouped:
    """The script is not run, so each string that is a requirement counts. Those of one list are a group."""
    nodes = list(ast.walk(parse(read_source(path))))
    main = [node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "install_requires"]
    names = {node.id for node in main if isinstance(node, ast.Name)}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in names:
                main.append(node.value)
    for parent in nodes:
        for child in ast.iter_child_nodes(parent):
            if isinstance(child, ast.Constant) and isinstance(child.value, str):
                owner = parent if isinstance(parent, ast.List | ast.Tuple) else child
                group = MAIN if owner in main else f"{owner.lineno}:{owner.col_offset}"
                yield from ((group, demand) for line in child.value.split("\n") for demand in _pip(line))


def _conda(path: Path) -> Grouped:
    import yaml

    try:
        document = yaml.load(read_text(path), yaml.BaseLoader)
    except yaml.YAMLError:
        return
    for entry in _list_under("dependencies", document):
        if isinstance(entry, str):
            yield from _grouped(MAIN, _match_spec(entry))
        lines = [line for line in _list_under("pip", entry) if isinstance(line, str)]
        yield from _grouped(MAIN, _pip_files((), lines, path.parent))


def _list_under(key: str, table: Any) -> list[Any]:
    value = table.get(key) if isinstance(table, dict) else None
    return value if isinstance(value, list) else []
