"""Binding the arguments of a call to the parameters of a measured signature."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Generic, Literal, NamedTuple, TypeVar

Argument = TypeVar("Argument")

# `a, /`, then `b`, `*args`, `c` and `**kwargs`.
ParameterKind = Literal["positional", "either", "more_positional", "keyword", "more_keywords"]
Reason = Literal["no_signature", "too_many", "unknown_keyword", "repeated", "missing", "no_overload", "ambiguous"]


class NoLiteral(Enum):
    REQUIRED = "the parameter has no default"
    UNKNOWN = "the default could not be measured"


@dataclass(frozen=True)
class Named:
    """A default that is an object of MindSpore, such as `mindspore.float32`."""

    name: str


class Parameter(NamedTuple):
    name: str
    kind: ParameterKind
    # A Python literal, `Named` or `NoLiteral`.
    default: object = NoLiteral.REQUIRED
    # The types that an overload in C++ takes, in its own words: "tensor", "int", "none". Empty elsewhere.
    types: frozenset[str] = frozenset()


class Signature:
    """Parameters without `self`, sorted once into what binding needs."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self.parameters = tuple(parameters)
        single = [each for each in parameters if each.kind not in ("more_positional", "more_keywords")]
        self.by_position = tuple(each.name for each in single if each.kind != "keyword")
        self.by_keyword = frozenset(each.name for each in single if each.kind != "positional")
        self.required = tuple(each.name for each in single if each.default is NoLiteral.REQUIRED)
        self.defaults = {each.name: each.default for each in single if each.default is not NoLiteral.REQUIRED}
        self.takes_more_positional = any(each.kind == "more_positional" for each in parameters)
        self.takes_more_keywords = any(each.kind == "more_keywords" for each in parameters)

    def __repr__(self) -> str:
        return f"Signature({self.parameters})"


@dataclass(slots=True)
class Bound(Generic[Argument]):
    signature: Signature
    # What the call gives, by the parameter's name.
    arguments: dict[str, Argument]
    # What `*args` and `**kwargs` take.
    more_positional: Sequence[Argument]
    more_keywords: dict[str, Argument]

    @property
    def defaults(self) -> dict[str, object]:
        """The defaults of the parameters that the call leaves out."""
        return {name: value for name, value in self.signature.defaults.items() if name not in self.arguments}


@dataclass(slots=True)
class Unbound(Generic[Argument]):
    """With "no_signature" and "ambiguous" we cannot tell. With any other reason the call does not fit."""

    reason: Reason
    # The parameter or keyword at fault, if there is one.
    name: str = ""
    # For "ambiguous": each overload that fits.
    candidates: Sequence[Bound[Argument]] = ()


def bind(
    signatures: Sequence[Signature],
    positional: Sequence[Argument],
    keywords: Mapping[str, Argument],
    may_be: Callable[[Argument, frozenset[str]], bool] | None = None,
) -> Bound[Argument] | Unbound[Argument]:
    """`may_be` says whether an argument may have one of some types. It is only asked to choose between overloads."""
    if len(signatures) == 1:
        return _bind(signatures[0], positional, keywords)
    attempts = [_bind(signature, positional, keywords) for signature in signatures]
    fitting = [attempt for attempt in attempts if isinstance(attempt, Bound)]
    if may_be and len(fitting) > 1:
        fitting = [bound for bound in fitting if _has_types(bound, may_be)] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        return Unbound("ambiguous", candidates=fitting)
    return Unbound("no_overload" if signatures else "no_signature")


def _bind(
    signature: Signature, positional: Sequence[Argument], keywords: Mapping[str, Argument]
) -> Bound[Argument] | Unbound[Argument]:
    more_positional = positional[len(signature.by_position) :]
    if more_positional and not signature.takes_more_positional:
        return Unbound("too_many")
    arguments = dict(zip(signature.by_position, positional, strict=False))
    more_keywords = {}
    for name, argument in keywords.items():
        if name in signature.by_keyword:
            if name in arguments:
                return Unbound("repeated", name)
            arguments[name] = argument
        elif signature.takes_more_keywords:
            more_keywords[name] = argument
        else:
            return Unbound("unknown_keyword", name)
    for name in signature.required:
        if name not in arguments:
            return Unbound("missing", name)
    return Bound(signature, arguments, more_positional, more_keywords)


def _has_types(bound: Bound[Argument], may_be: Callable[[Argument, frozenset[str]], bool]) -> bool:
    return all(
        may_be(bound.arguments[each.name], each.types)
        for each in bound.signature.parameters
        if each.name in bound.arguments and each.types and "any" not in each.types
    )
