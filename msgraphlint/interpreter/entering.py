"""Follows a call into a function of the project."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from astroid import nodes

from msgraphlint.domains.callees import Library
from msgraphlint.domains.events import Activation, Built, Exit, Zone
from msgraphlint.domains.floats import is_integer
from msgraphlint.domains.objects import Arguments, Container, Function, Generator, Instance, LibraryObject
from msgraphlint.domains.paths import Path, Runs
from msgraphlint.domains.value import (
    ASSUMED,
    FIXED,
    GUESSED,
    UNFOLLOWED,
    Kind,
    Value,
    fresh_term,
    join_all,
    literal,
    referring_to,
    unknown,
)
from msgraphlint.interpreter.definitions import method_of
from msgraphlint.interpreter.frame import Frame
from msgraphlint.interpreter.parameters import bind_parameters, data_argument

# Each function is followed only so often, which keeps the time linear in the size of the code.
_MOST_VISITS = 8
_LINES_REVISITED = 120
_DEEPEST = 30
# How many calls deep a constructor is followed into other files. Other plain Python, and Cells, are followed one deep
# unless an argument is known to be bad: those files are checked by themselves too.
_FARTHEST = 3


def not_followed(frame: Frame, arguments: Arguments) -> Value:
    """The result of a call that is not followed."""
    values = arguments.values
    for value in values:
        if value.kind in (Kind.LIST, Kind.DICT) and (container := value.ref(Container)):
            container.longest = None
            if not container.items:
                container.change()
    if frame.in_model and any(value.is_varying_tensor for value in values):
        return Value(Kind.TENSOR, fresh_term(), UNFOLLOWED | GUESSED, sources=values)
    is_fixed = frame.handles_settings and not arguments.open and all(value.flags & FIXED for value in values)
    return Value(Kind.UNKNOWN, fresh_term(), UNFOLLOWED | (FIXED if is_fixed else 0), sources=values)


def _setting_of(frame: Frame, function: Function, zone: Zone | None) -> tuple[Zone, bool]:
    caller = frame.activation
    if function.roles & {"constexpr", "primexpr"}:
        return Zone.CONSTEXPR if caller.compiled else Zone.PLAIN, False
    if "jit" in function.roles:
        return Zone.MODEL, True
    if zone is Zone.MODEL or "overload" in function.roles:
        return Zone.MODEL, caller.compiled or frame.interpreter.graph_mode
    if "differentiated" in function.roles:
        return Zone.MODEL, caller.compiled
    return (zone, False) if zone else (caller.zone, caller.compiled)


def enter(
    frame: Frame,
    function: Function,
    arguments: Arguments,
    call: nodes.NodeNG | None,
    zone: Zone | None = None,
    from_outside: bool = False,
) -> Value:
    """Follow the call, in the caller's zone unless one is given, and return what it returns."""
    interpreter, node = frame.interpreter, function.node
    zone, compiled = _setting_of(frame, function, zone)
    is_telling = _tell(arguments)
    distance = 0 if function.module is interpreter.home else frame.distance + 1
    visit = (node, zone, compiled, frame.path.runs, is_telling)
    if (
        interpreter.visits[visit] >= _most_visits(function, distance)
        or node in interpreter.running
        or "opaque" in function.roles
        or (distance and not is_telling and not _is_worth_the_trip(frame, function, arguments, call, zone))
    ):
        return not_followed(frame, arguments)
    if len(interpreter.running) >= _DEEPEST:
        waiting = Frame(interpreter, frame.activation, frame.path)
        interpreter.postponed.append(partial(enter, waiting, function, arguments, call, zone, from_outside))
        return not_followed(frame, arguments)
    interpreter.visits[visit] += 1
    interpreter.entered.add(node)

    receiver = arguments.positional[0].ref(Instance) if function.owner and arguments.positional else None
    activation = Activation(
        function.module, function, zone, compiled, frame.activation if call else None, call, receiver
    )
    activation.under_grad = "differentiated" in function.roles
    interpreter.activations.append(activation)
    if call:
        frame.activation.callees[call] = activation
    # Newer compilers only parse a callee once they find that it is called.
    activation.entry = frame.path._replace(pruned=True) if frame.path.runs else frame.path
    inner = Frame(interpreter, activation, activation.entry, function.closure)
    inner.distance = distance
    bind_parameters(inner, function, arguments, from_outside)
    if zone is Zone.MODEL and not frame.in_model and not from_outside:
        for parameter in node.args.args or ():
            inner.bind(parameter.name, data_argument(inner, parameter, inner.variables[parameter.name]))
        activation.arguments = dict(inner.variables)
    interpreter.running.append(node)
    try:
        _run_body(inner, function)
    finally:
        interpreter.running.pop()
    if inner.yields:
        refs = (Container.repeating(join_all(inner.yields)), Generator(function, arguments))
        return Value(Kind.ITERATOR, fresh_term(), refs=refs)
    result = _returned(frame, inner)
    return result.but(flags=result.flags | FIXED, witnesses=()) if zone is Zone.CONSTEXPR else result


def _tell(arguments: Arguments) -> bool:
    """Whether an argument is known to be bad for some operation."""
    return any(value.empty or value.can_be_bad for value in arguments.values)


def _is_worth_the_trip(
    frame: Frame, function: Function, arguments: Arguments, call: nodes.NodeNG | None, zone: Zone
) -> bool:
    """Whether to follow a call into another file, although no argument is known to be bad."""
    if frame.interpreter.stays_home:
        return zone is Zone.CONSTEXPR
    if zone is not Zone.PLAIN:
        return True
    if call and isinstance(call.parent, nodes.Expr) and not any(value.refs or value.size for value in arguments.values):
        # Its result is dropped, and it is given nothing to set up, run or check.
        return False
    if frame.distance == 0 or function.node.name == "__init__":
        return True
    return frame.distance < _FARTHEST and any(running.name == "__init__" for running in frame.interpreter.running)


def _most_visits(function: Function, distance: int) -> int:
    lines = (function.node.end_lineno or 0) - (function.node.lineno or 0) + 1
    return max(2, min(_MOST_VISITS, _LINES_REVISITED // (lines * (2 if distance else 1))))


def _run_body(frame: Frame, function: Function) -> None:
    node = function.node
    if isinstance(node, nodes.FunctionDef):
        frame.run(function.module.body_of(node))
        value = literal(None)
    else:
        value = frame.evaluate(node.body)
    if not frame.stopped:
        frame.record(Exit(node if isinstance(node, nodes.FunctionDef) else node.body, frame.path, value))
        frame.returns.append((value, frame.path))


def _returned(caller: Frame, callee: Frame) -> Value:
    if not callee.returns:
        return unknown(UNFOLLOWED)
    likeliest = min(path.runs for _, path in callee.returns)
    returns = [(value, path) for value, path in callee.returns if path.runs == likeliest]
    path = returns[0][1]
    if len(returns) == 1 and path.bounds is not caller.path.bounds:
        # A callee that raises on bad input guards its caller.
        caller.path = caller.path._replace(bounds=path.bounds, ruled_out=path.ruled_out)
    result = join_all([value for value, _ in returns])
    depends_on_defaults = any(path.runs is Runs.NOT_BY_DEFAULT for _, path in callee.returns)
    return result.flagged(ASSUMED) if depends_on_defaults and result.is_constant else result


def initialise(frame: Frame, instance: Instance, zone: Zone = Zone.PLAIN) -> None:
    if instance.initialised:
        return
    instance.initialised = True
    cls, arguments = instance.cls, instance.arguments
    constructor = method_of(frame.interpreter, cls, "__init__")
    if constructor is None:
        instance.base_initialised = True
        fields = [name for owner in reversed(cls.lineage) for name in owner.bindings if _is_field(owner.bindings[name])]
        instance.attributes.update(zip(fields, arguments.positional, strict=False), **arguments.keywords)
        return
    if cls.is_cell:
        arguments = replace(
            arguments,
            positional=[*map(_as_setting, arguments.positional)],
            keywords={name: _as_setting(value) for name, value in arguments.keywords.items()},
        )
    outer = Frame(frame.interpreter, frame.activation, Path())
    outer.distance = frame.distance
    first = len(frame.interpreter.activations)
    from_outside = instance.place is None or (arguments.open and not arguments.values)
    enter(outer, constructor, arguments.after(referring_to(instance)), None, zone, from_outside)
    if len(frame.interpreter.activations) > first:
        frame.interpreter.activations[first].events.append(Built(cls.node, outer.path, instance))
    else:
        instance.is_opaque = True


def _as_setting(value: Value) -> Value:
    return value.flagged(FIXED) if value.operator in ("convert", "ones", "zeros", "full") else value


def _is_field(statements: list[nodes.NodeNG]) -> bool:
    return isinstance(statements[0], nodes.AnnAssign)


def call_cell(
    frame: Frame, instance: Instance, arguments: Arguments, call: nodes.NodeNG | None, from_outside: bool = False
) -> Value:
    """Networks repeat their blocks, so a Cell that is built and called like an earlier one is not followed again."""
    interpreter = frame.interpreter
    instance.called = True
    construct = method_of(interpreter, instance.cls, "construct")
    is_far = instance.cls.module is not interpreter.home and frame.distance >= 1 and not _tell(arguments)
    if construct is None or is_far:
        return not_followed(frame, arguments)
    built_with = (*map(_summary, instance.arguments.values), *instance.arguments.keywords)
    key = (instance.cls, built_with, *map(_summary, arguments.values), frame.path[:2], frame.activation.compiled)
    if key not in interpreter.cell_results or instance.initialised:
        initialise(frame, instance)
        given = _cast(arguments, instance.compute_dtype).after(referring_to(instance))
        interpreter.cell_results[key] = enter(frame, construct, given, call, Zone.MODEL, from_outside)
        return interpreter.cell_results[key]
    return _alike(interpreter.cell_results[key])


def _cast(arguments: Arguments, dtype: str | None) -> Arguments:
    if dtype is None:
        return arguments
    cast = [
        value.but(dtype=dtype) if value.kind is Kind.TENSOR and not is_integer(value.dtype) else value
        for value in arguments.positional
    ]
    return replace(arguments, positional=cast)


def _summary(value: Value) -> Hashable:
    """What matters of an argument for whether a Cell behaves differently."""
    if value.is_constant:
        return value.constant > 0 if type(value.constant) is int else repr(value.constant)
    classes = [ref.cls if isinstance(ref, Instance | LibraryObject) else ref for ref in value.refs]
    kinds = tuple(cls if isinstance(cls, Library) else getattr(cls, "node", None) for cls in classes)
    reached = tuple(witness.value for witness in value.witnesses if witness.origin.kind != "signed")
    return value.kind, value.dtype, kinds, reached, value.range, value.flags & FIXED


def _alike(value: Value) -> Value:
    items = None if value.items is None else tuple(map(_alike, value.items))
    if value.is_constant:
        return value
    return value.but(term=fresh_term(), shape=None, size=None, items=items, sources=(), made_by=None, empty=None)
