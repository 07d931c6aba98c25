"""Reads the arguments of a library call as those of an operator, or finds that they are not understood."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from astroid import nodes

from msgraphlint.domains.floats import DTYPE_NAMES
from msgraphlint.domains.objects import Arguments
from msgraphlint.domains.value import FIXED, GUESSED, UNFOLLOWED, Kind, Value, literal, tuple_of, unknown
from msgraphlint.libraries.binding import Named, NoLiteral
from msgraphlint.libraries.operators import Callee, callees_named
from msgraphlint.libraries.plans import HIDDEN, Form, Plan, agreed, measured_plans, stated_plans
from msgraphlint.releases import RELEASES, Release

# The types of an overload in C++ that take a value of each kind.
_TYPES = {
    Kind.TENSOR: {"tensor", "any"},
    Kind.NUMBER: {"int", "float", "number", "bool", "any"},
    Kind.STRING: {"str", "any"},
    Kind.DTYPE: {"mstype", "any"},
    Kind.NONE: {"none", "any"},
    **{kind: {"tuple", "list", "any"} for kind in (Kind.TUPLE, Kind.LIST)},
}


class Reading(NamedTuple):
    callee: Callee
    # By the operator's names. Those of harmless arguments start with `_`.
    arguments: dict[str, Value]
    nodes: dict[str, nodes.NodeNG]


def read_call(
    name: str, releases: tuple[Release, ...], arguments: Arguments, options: Arguments | None = None
) -> Reading | None:
    """A call of a function, or of an instance made with `options`. For a method, the receiver comes first."""
    callees = callees_named(name)
    if not callees:
        return None
    values = (*arguments.values, *options.values) if options else arguments.values
    call, constructor = _form(arguments), _form(options) if options else None
    for callee in callees:
        for plans in _attempts(callee, name, releases, call, constructor):
            if fitting := tuple(plan for plan in plans if _fits(plan, values)):
                if reading := _read(callee, agreed(fitting), values, arguments):
                    return reading
                break
    return None


def read_tensor_method(name: str, releases: tuple[Release, ...], arguments: Arguments) -> Reading | None:
    """A call that no release of MindSpore takes is one on another library's tensor."""
    exact, values, call = f"mindspore.Tensor.{name}", arguments.values, _form(arguments)
    if reading := read_call(exact, releases, arguments):
        return reading
    attempts = (plans for callee in callees_named(exact) for plans in _attempts(callee, exact, releases, call, None))
    is_mindspore = any(_fits(plan, values) for plans in attempts for plan in plans)
    return None if is_mindspore else read_call(f"method.{name}", releases, arguments)


def _form(arguments: Arguments) -> Form:
    return Form(len(arguments.positional), tuple(arguments.keywords), arguments.open)


def _attempts(
    callee: Callee, name: str, releases: tuple[Release, ...], call: Form, constructor: Form | None
) -> Iterator[tuple[Plan, ...]]:
    if not name.startswith("mindspore."):
        yield stated_plans(callee, call, constructor)
        return
    is_method = name.startswith("mindspore.Tensor.") and name != "mindspore.Tensor.from_numpy"
    yield measured_plans(callee, name, releases, call, constructor, is_method)
    # A target is often a guess, so a call that it refuses is read as the other releases read it.
    yield measured_plans(callee, name, RELEASES, call, constructor, is_method)


def _fits(plan: Plan, values: Sequence[Value]) -> bool:
    """Whether the arguments may have the types that the signature takes."""
    for at, types in plan.types:
        if not values[at].flags & GUESSED and types.isdisjoint(_TYPES.get(values[at].kind, types)):
            return False
    for at in plan.given.get("dtype", ()):
        if at != HIDDEN and values[at].kind is Kind.NUMBER:
            return False
    return not any(at != HIDDEN and type(usual) is str and values[at].kind is Kind.NUMBER for at, usual in plan.unread)


def _read(callee: Callee, plan: Plan, values: Sequence[Value], call: Arguments) -> Reading | None:
    if any(at == HIDDEN or values[at].constant != default for at, default in plan.unread):
        return None
    declared = callee.declaration
    if any(plan.given.get(name, (HIDDEN,)) == (HIDDEN,) for name in declared.required):
        return None
    found, written = {}, {}
    keys: list[int | str] = [*range(len(call.positional)), *call.keywords]
    for name, places in plan.given.items():
        at = places[0]
        if HIDDEN in places:
            found[name] = unknown(FIXED | UNFOLLOWED)
        elif len(places) > 1:
            found[name] = tuple_of(tuple(values[each] for each in places))
        elif values[at].kind is not Kind.NONE or name in declared.required:
            found[name] = values[at]
            if at < len(keys) and keys[at] in call.nodes:
                written[name] = call.nodes[keys[at]]
    found |= _defaults(plan)
    return Reading(callee, found, written) if declared.only_if is None or declared.only_if(found) else None


@cache
def _defaults(plan: Plan) -> dict[str, Value]:
    return {name: _value_of(default) for name, default in plan.defaults.items()}


def _value_of(default: object) -> Value:
    match default:
        case Named(name=name):
            return Value(Kind.DTYPE, hash(name), FIXED, dtype=DTYPE_NAMES.get(name.rpartition(".")[2]))
        case tuple() | list():
            return tuple_of(tuple(map(_value_of, default)))
        case NoLiteral() | dict():
            return Value(Kind.UNKNOWN, hash("a default that is not known"), FIXED)
    return literal(default)
