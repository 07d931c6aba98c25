"""The table of operators, `rules/operators.toml`: what each one gives and needs, under all its names."""

from __future__ import annotations

from functools import cache

from msgraphlint.catalog import read_table
from msgraphlint.domains.callees import Library, Operator
from msgraphlint.domains.value import Kind

_KINDS = {
    **dict.fromkeys(("mindspore", "torch", "tensorflow"), Kind.TENSOR),
    **dict.fromkeys(("numpy", "scipy"), Kind.ARRAY),
    **dict.fromkeys(("math", "random"), Kind.NUMBER),
}


def operator_named(name: str) -> Operator:
    return _table()[0][name]


def reducing_operators() -> list[str]:
    return [name for name, operator in _table()[0].items() if operator.reduces]


def producer_spellings() -> list[str]:
    """The names, in lower case and without underscores, of the operators with which a bad value can begin."""
    rows = _table()[1].items()
    return [name.rpartition(":")[2] for name, row in rows if row.description != row.name or row.reaches]


def risky_spellings() -> list[str]:
    """The same for the operators that have a domain."""
    return [name.rpartition(":")[2] for name, row in _table()[1].items() if row.needs]


def operators_with(parameter: str) -> list[str]:
    """The operators that take an array and this parameter."""
    rows = _table()[0].values()
    return [row.name for row in rows if {"x", parameter} <= {names[0] for names in (*row.parameters, *row.options)}]


def kind_made_by(library: Library) -> Kind | None:
    """What this library's operators return; None for a library that has no operators."""
    return _KINDS.get(library.package)


@cache
def operator_of(library: Library) -> Operator | None:
    spellings = _table()[1]
    name = _normalised(library.last)
    qualified = spellings.get(f"{library.package}:{name}")
    if qualified or library.package not in _KINDS or library.package == "random":
        return qualified
    parts = library.name.split(".")
    # Loggers, transforms and initialisers reuse the names of operators.
    if any(part in parts[1:-1] for part in ("log", "logging", "dataset", "initializer", "train", "summary")):
        return None
    return spellings.get(name)


@cache
def method_operator(name: str) -> Operator | None:
    """The operator that a method of a tensor or an array is."""
    spellings = _table()[1]
    return spellings.get(f"method:{_normalised(name)}") or spellings.get(_normalised(name))


def _normalised(name: str) -> str:
    return name.replace("_", "").lower()


def _synonyms(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(parameter.split("|")) for parameter in text.split())


@cache
def _table() -> tuple[dict[str, Operator], dict[str, Operator]]:
    by_name, by_spelling = {}, {}
    for name, row in read_table("operators.toml").items():
        operator = by_name[name] = Operator(
            name=name,
            model=row.get("model", name),
            parameters=_synonyms(row.get("parameters", "x|input|input_x|a|tensor")),
            options=_synonyms(row.get("options", "")),
            needs=row.get("needs"),
            gives=tuple(row["gives"]) if "gives" in row else None,
            reaches=tuple(row.get("reaches", ())),
            origin=row.get("origin", name),
            description=row.get("description", name),
            everywhere=row.get("everywhere", False),
            reduces=row.get("reduces", False),
            method=row.get("method", True),
        )
        for spelling in row.get("names", name).split():
            by_spelling[_normalised(spelling)] = operator
    return by_name, by_spelling
