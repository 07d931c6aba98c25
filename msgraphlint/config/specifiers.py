"""One requirement on MindSpore, as pip, Poetry or conda spells it, in the terms of `packaging`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

# Not mindspore-lite, -hub or -rl: those have version numbers of their own.
_DISTRIBUTION = re.compile(r"mindspore(?:-(?:gpu|ascend|cpu|dev|cuda\d*))*")
_CLAUSE = re.compile(r"(\^|[<>=!~]*)\s*([^\s,<>=!~^]+)")
_MATCH_SPEC = re.compile(r"(?:[^\s\[]*:)?(?P<name>[\w.-]+)\s*(?P<version>[^\[]*)(?:\[(?P<keys>.*)\])?")
_VERSION_KEY = re.compile(r"""\bversion\s*=\s*(?:'([^']*)'|"([^"]*)"|([^,\s]*))""")

# The values of pip's environment markers.
Machine = dict[str, str]


class Demand(NamedTuple):
    distribution: str
    # Any one of these will do.
    choices: tuple[SpecifierSet, ...]
    applies: Callable[[Machine], bool] = lambda machine: True


def from_pip(text: str) -> Iterator[Demand]:
    """A requirement of PEP 508, or the path or URL of a wheel. Like the others, it gives nothing for other packages."""
    place, _, marker = text.partition("; ")
    with suppress(ValueError):
        yield from _demand(*_wheel(place.strip()), _marked(marker))
        return
    with suppress(ValueError):
        required = Requirement(text.strip())
        choices = _wheel(required.url)[1] if required.url else (required.specifier,)
        yield from _demand(required.name, choices, _marked(str(required.marker or "")))


def from_table(name: str, value: Any) -> Iterator[Demand]:
    """A dependency of Poetry, Pipenv or pixi: a constraint, a table, or a list of tables."""
    for entry in value if isinstance(value, list) else [value]:
        table = entry if isinstance(entry, dict) else {"version": entry}
        fields = {key: field for key, field in table.items() if isinstance(field, str)}
        place = fields.get("url") or fields.get("path") or fields.get("file")
        with suppress(ValueError):
            choices = _wheel(place)[1] if place else _choices(fields.get("version", "*"))
            yield from _demand(name, choices, _restricted(fields))


def from_conda(text: str) -> Iterator[Demand]:
    """A match spec: `channel::name=1.8=build`, `name >=1.8,<2|2.7 build` or `name[version='>=2']`."""
    if spec := _MATCH_SPEC.fullmatch(text.strip()):
        joined = re.sub(r"\s*([,|])\s*|(?<=[<>=])\s+", r"\1", spec["version"])
        version = re.split(r"\s|(?<=[\w*])=", joined)[0]
        if key := _VERSION_KEY.search(spec["keys"] or ""):
            version = "".join(key.groups(""))
        with suppress(ValueError):
            yield from _demand(spec["name"], _choices(version), _marked(""))


def _demand(name: str, choices: tuple[SpecifierSet, ...], applies: Callable[[Machine], bool]) -> Iterator[Demand]:
    distribution = canonicalize_name(name)
    if _DISTRIBUTION.fullmatch(distribution):
        yield Demand(distribution, choices, applies)


def _wheel(place: str) -> tuple[str, tuple[SpecifierSet, ...]]:
    file = unquote(urlsplit(place.replace("\\", "/")).path).rpartition("/")[2]
    name, version, _, _ = parse_wheel_filename(file)
    return name, (SpecifierSet(f"=={version.public}"),)


def _marked(text: str) -> Callable[[Machine], bool]:
    marker = Marker(text) if text.strip() else None

    def applies(machine: Machine) -> bool:
        try:
            return marker is None or marker.evaluate(machine)
        except (KeyError, ValueError):
            return False

    return applies


def _restricted(fields: Mapping[str, str]) -> Callable[[Machine], bool]:
    marked, pythons = _marked(fields.get("markers", "")), _choices(fields.get("python", "*"))
    platform = fields.get("platform")
    return lambda machine: (
        marked(machine)
        and any(machine["python_full_version"] in python for python in pythons)
        and platform in (None, machine["sys_platform"])
    )


def _choices(constraint: str) -> tuple[SpecifierSet, ...]:
    """Poetry and conda agree on every form that both have. Raises ValueError."""
    parts = re.split(r"\|\|?", constraint)
    return tuple(SpecifierSet(",".join(_clause(*found) for found in _CLAUSE.findall(part))) for part in parts)


def _clause(operator: str, version: str) -> str:
    number = version.rstrip(".*")
    if not number:
        return ""
    if operator in ("^", "~"):
        parts = Version(number).release
        first_not_zero = next((at for at, part in enumerate(parts) if part), len(parts) - 1)
        raised = first_not_zero if operator == "^" else min(1, len(parts) - 1)
        return f">={number},<{'.'.join(map(str, (*parts[:raised], parts[raised] + 1)))}"
    if operator not in ("", "=", "==", "!="):
        return operator + number
    is_prefix = version != number or (operator == "=" and not Version(number).is_prerelease)
    return ("!=" if operator == "!=" else "==") + number + ".*" * is_prefix
