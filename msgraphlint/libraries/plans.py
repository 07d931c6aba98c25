"""Which argument goes to which of an operator's parameters. That only depends on the form of a call, so it is cached.

Arguments are counted through: those of the call, positional ones first, and then those of the constructor.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from msgraphlint.libraries.binding import Bound, NoLiteral, Parameter, Signature, bind
from msgraphlint.libraries.declaring import Declaration
from msgraphlint.libraries.operators import Callee
from msgraphlint.libraries.signatures import Definition, nearest_definitions
from msgraphlint.releases import Release

# In place of an argument's number: `*args` or `**options` may hold it.
HIDDEN = -1
_RECEIVER = Parameter("input", "positional")


class Form(NamedTuple):
    """What the text of a call shows."""

    positional: int
    keywords: tuple[str, ...]
    open: bool

    @property
    def arguments(self) -> int:
        return self.positional + len(self.keywords)


class _Use(NamedTuple):
    parameter: Parameter
    # The argument's number, or None if the call leaves it out.
    at: int | None


@dataclass(frozen=True, eq=False)
class Plan:
    # The arguments for each parameter that is read or harmless.
    given: dict[str, tuple[int, ...]]
    defaults: dict[str, object]
    # The arguments that no model reads, each with the default that it has to equal.
    unread: tuple[tuple[int, object], ...]
    # The types that this overload takes.
    types: tuple[tuple[int, frozenset[str]], ...] = ()


@cache
def measured_plans(
    callee: Callee, spelled: str, releases: tuple[Release, ...], call: Form, constructor: Form | None, is_method: bool
) -> tuple[Plan, ...]:
    """One for each signature that the call fits on these releases."""
    plans: list[Plan] = []
    for definition in nearest_definitions(spelled, releases):
        calls = _signatures(callee, definition, constructor is not None, is_method)
        made = list(_uses(definition.signatures, constructor, call.arguments)) if constructor else [[]]
        found = _uses(calls, call, 0) if calls else _stated_uses(callee, call, 0, constructor is None)
        plans += (_plan(callee.declaration, [*one, *other], len(calls) > 1) for one, other in product(found, made))
    return tuple(plans)


def _signatures(callee: Callee, definition: Definition, is_instance: bool, is_method: bool) -> list[Signature]:
    """One that only says `*args` says nothing."""
    found = definition.instance_signatures if is_instance else definition.signatures
    found = tuple(each for each in found if not each.parameters or each.parameters[0].name != "args")
    return [Signature([_RECEIVER, *each.parameters]) for each in found] if is_method else list(found)


@cache
def stated_plans(callee: Callee, call: Form, constructor: Form | None) -> tuple[Plan, ...]:
    made = (
        list(_stated_uses(callee._replace(stated=callee.stated or ""), constructor, call.arguments))
        if constructor
        else [[]]
    )
    found = _stated_uses(callee, call, 0, constructor is None)
    return tuple(_plan(callee.declaration, [*one, *other], False) for one, other in product(found, made))


def _stated_uses(callee: Callee, form: Form, first: int, is_stated: bool = True) -> Iterator[list[_Use]]:
    """Each library has its own keywords, so any of the operator's words for a parameter is taken."""
    declared = callee.declaration
    words = callee.stated.split() if is_stated and callee.stated is not None else declared.parameters
    parameters = []
    for word in words:
        name, _, default = word.partition("=")
        value = ast.literal_eval(default) if default else None
        parameters.append(Parameter(name.lstrip("*"), "more_positional" if word[0] == "*" else "either", value))
    names = {each.name for each in parameters if each.kind == "either"}
    keywords = tuple(word if word in names else declared.read_as.get(word, word) for word in form.keywords)
    parameters += [Parameter(word, "keyword", None) for word in keywords if word not in names]
    return _uses([Signature(parameters)], form._replace(keywords=keywords), first)


def _uses(signatures: Sequence[Signature], form: Form, first: int) -> Iterator[list[_Use]]:
    positional = range(first, first + form.positional)
    keywords = {name: at for at, name in enumerate(form.keywords, positional.stop)}
    for signature in signatures:
        relaxed = Signature([each._replace(default=None) for each in signature.parameters]) if form.open else signature
        bound = bind([relaxed], positional, keywords)
        if isinstance(bound, Bound):
            yield [use for parameter in signature.parameters for use in _uses_of(parameter, bound, form.open)]


def _uses_of(parameter: Parameter, bound: Bound[int], is_open: bool) -> list[_Use]:
    match parameter.kind:
        case "more_positional":
            return [_Use(parameter, at) for at in ([HIDDEN] if is_open else bound.more_positional)]
        case "more_keywords":
            return [_Use(Parameter(name, "keyword"), at) for name, at in bound.more_keywords.items()]
    return [_Use(parameter, bound.arguments.get(parameter.name, HIDDEN if is_open else None))]


def _plan(declared: Declaration, uses: list[_Use], is_overload: bool) -> Plan:
    given: dict[str, tuple[int, ...]] = dict.fromkeys(declared.parameters, ())
    defaults, unread = {}, []
    for parameter, at in uses:
        # Beside the receiver, a method's `x` is its second operand.
        word = "other" if parameter.name == "x" and uses[0].parameter is _RECEIVER else parameter.name
        name = declared.read_as.get(word)
        if name and at is None:
            defaults[name] = None if parameter.default in ((), []) else parameter.default
        elif name and at is not None:
            given[name] = (HIDDEN,) if at == HIDDEN else (*given[name], at)
        elif word not in declared.ignored and at is not None:
            unread.append((at, parameter.default))
        elif at is not None and at != HIDDEN:
            given[f"_{word}"] = (*given.get(f"_{word}", ()), at)
    # The types of `*args` are those of the whole sequence.
    single = [use for use in uses if is_overload and use.parameter.kind != "more_positional" and use.parameter.types]
    types = tuple((at, parameter.types) for parameter, at in single if at is not None and at != HIDDEN)
    return Plan({name: places for name, places in given.items() if places}, defaults, tuple(unread), types)


@cache
def agreed(plans: tuple[Plan, ...]) -> Plan:
    """What holds under all of these. A release that lacks a parameter is taken to act as its later default does."""
    given: dict[str, tuple[int, ...]] = {}
    defaults: dict[str, object] = {}
    for name, places in (entry for plan in plans for entry in plan.given.items()):
        if name.startswith("_") or all(plan.given.get(name) == places for plan in plans):
            given[name] = places
        else:
            defaults[name] = NoLiteral.UNKNOWN
    for name, default in (entry for plan in plans for entry in plan.defaults.items()):
        if name not in given and defaults.setdefault(name, default) != default:
            defaults[name] = NoLiteral.UNKNOWN
    known = {name: default for name, default in defaults.items() if default is not None}
    return Plan(given, known, tuple(entry for plan in plans for entry in plan.unread))
