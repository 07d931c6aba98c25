"""Which rows of `rules/sweep.tsv` a call or an operator may be, from the kinds of its operands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from msgraphlint.domains.objects import Arguments, BoundMethod, Function
from msgraphlint.domains.value import FIXED, GUESSED, Kind, Value
from msgraphlint.releases import Target, swept

_WORDS = {
    Kind.NONE: "none",
    Kind.STRING: "str",
    Kind.TUPLE: "tuple",
    Kind.LIST: "list",
    Kind.DICT: "dict",
    Kind.DTYPE: "dtype",
    Kind.TENSOR: "tensor",
}
_NUMBERS = frozenset({"int", "float", "bool"})
_ANYTHING = frozenset({*_WORDS.values(), *_NUMBERS, "function"})
# The longest calls that are swept stand for longer ones, as in `x.expand(a, b, c, d)`.
_MOST_ARGUMENTS = 3

# The words for what a value may be.
Kinds = frozenset[str]


class _Form(NamedTuple):
    construct: str
    positional: tuple[str, ...]
    keywords: dict[str, str]


def kinds_of(value: Value) -> Kinds:
    if value.flags & GUESSED or value.kind is Kind.UNKNOWN:
        return _ANYTHING - {"tensor"} if value.flags & FIXED and not value.flags & GUESSED else _ANYTHING
    if value.kind is Kind.NUMBER:
        if value.is_constant:
            return frozenset({type(value.constant).__name__})
        return frozenset({"bool"} if value.dtype == "bool" else {"int"} if value.dtype == "int64" else _NUMBERS)
    is_function = value.ref(Function) or value.ref(BoundMethod)
    return frozenset({"function" if is_function else _WORDS.get(value.kind, "")})


def call_construct(callee: str, arguments: Arguments, target: Target) -> str | None:
    """`callee` is as in the table: `tensor.expand`, `list.count`, `builtin.abs`."""
    forms = _forms_of(callee)
    if not _can_go_wrong(callee, target):
        return None
    if arguments.open:
        # As in `x.expand(*sizes)`, it may be any of them.
        return _agreed((form.construct for form in forms), target)
    positional = [kinds_of(value) for value in arguments.positional]
    keywords = {name: kinds_of(value) for name, value in arguments.keywords.items()}
    if len(positional) > _MOST_ARGUMENTS and all("int" in kinds for kinds in positional):
        positional = [frozenset({"int"})] * _MOST_ARGUMENTS
    return _agreed((form.construct for form in forms if _may_be(form, positional, keywords)), target)


def operator_construct(symbol: str, operands: Sequence[Value], target: Target) -> str | None:
    """Only for operands of a known kind: anything else can be an object with its own operators."""
    is_known = not any(operand.kind is Kind.UNKNOWN or operand.flags & GUESSED for operand in operands)
    return _of_operator(symbol, tuple(map(kinds_of, operands)), target) if is_known else None


@cache
def _of_operator(symbol: str, kinds: tuple[Kinds, ...], target: Target) -> str | None:
    if len(kinds) == 1:
        names = [f"operator.{symbol}{' ' * symbol.isalpha()}{kind}" for kind in kinds[0]]
    else:
        names = [f"operator.{left} {symbol} {right}" for left in kinds[0] for right in kinds[1]]
    return _agreed((name for name in names if name in swept()), target)


@cache
def _can_go_wrong(callee: str, target: Target) -> bool:
    return any(target.impact(form.construct) for form in _forms_of(callee))


def _may_be(form: _Form, positional: list[Kinds], keywords: dict[str, Kinds]) -> bool:
    return (
        len(form.positional) == len(positional)
        and form.keywords.keys() == keywords.keys()
        and all(map(frozenset.__contains__, positional, form.positional))
        and all(kind in keywords[name] for name, kind in form.keywords.items())
    )


def _agreed(constructs: Iterable[str], target: Target) -> str | None:
    """One that goes wrong, and only where each of the others does too. Forms that no target runs say nothing."""
    impacts = {name: target.impact(name) for name in sorted(constructs) if target.knows(name)}
    wrong = {name: {*impact.fails, *impact.differs} for name, impact in impacts.items()}
    least = min(wrong, key=lambda name: len(wrong[name]), default=None)
    return least if least and wrong[least] and all(wrong[least] <= each for each in wrong.values()) else None


@cache
def _forms_of(callee: str) -> list[_Form]:
    forms = []
    for construct in _by_callee().get(callee, ()):
        parts = [part.rpartition("=") for part in construct.partition("(")[2][:-1].split(", ") if part]
        keywords = {name: kind for name, _, kind in parts if name}
        forms.append(_Form(construct, tuple(kind for name, _, kind in parts if not name), keywords))
    return forms


@cache
def _by_callee() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for construct in swept():
        callee, is_call, _ = construct.partition("(")
        if is_call:
            found.setdefault(callee, []).append(construct)
    return found
