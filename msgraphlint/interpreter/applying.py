"""Turns any spelling of an operator into an Operation, and gets its result from the operator's model."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.domains.callees import Library, Operator
from msgraphlint.domains.objects import Arguments
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.ranges import ANY
from msgraphlint.domains.value import (
    ARRAY_KINDS,
    DETACHED,
    FIXED,
    GUESSED,
    LEARNED,
    UNFOLLOWED,
    Kind,
    Value,
    fresh_term,
    tuple_of,
)
from msgraphlint.interpreter.frame import Frame
from msgraphlint.libraries.models import MODELS
from msgraphlint.libraries.operators import kind_made_by, operator_named

_Parameters = tuple[tuple[str, ...], ...]


def apply(
    frame: Frame, name: str, node: nodes.NodeNG, parts: dict[str, nodes.NodeNG] | None = None, **operands: Value
) -> Value:
    """An operator that is written as a symbol, such as `a / b`. `parts` are the operands' expressions."""
    kind, guessed = _kind_from(tuple(operands.values()))
    term = hash((name, *[operand.term for operand in operands.values()]))
    operation = Operation(node, frame.path, operator_named(name), frame.place(node), kind, operands, parts or {}, term)
    operation.guessed = guessed
    return _perform(frame, operation)


def apply_call(
    frame: Frame,
    operator: Operator,
    node: nodes.NodeNG,
    arguments: Arguments,
    spelling: Library | str,
    options: Arguments | None = None,
) -> Value | None:
    """A library's function, an instance made with `options`, or a method. None if the arguments do not fit."""
    if operator.name == "reshape" and len(arguments.positional) > 2:
        first, *lengths = arguments.positional
        arguments = Arguments([first, tuple_of(tuple(lengths))], arguments.keywords, arguments.nodes, arguments.open)
    if operator.name == "where" and len(arguments.values) == 1 and not arguments.open:
        operator = operator_named("nonzero")
    if operator.name in ("max", "min") and (second := arguments.get(1)) and second.is_varying_tensor:
        # It is compared with the first argument, and is no axis.
        operator = operator_named(f"{operator.name}imum")
    operands, parts = _bound(operator.parameters, arguments)
    if not operator.required <= operands.keys():
        return None
    if options:
        operands = operands | _bound(operator.options, options)[0]
    kind, guessed = _kind_of_call(frame, operator, spelling, tuple(operands.values()))
    is_repeatable = operator.origin not in ("random", "signed")
    term = hash((operator.name, _variant(operator, spelling), *[v.term for v in operands.values()]))
    operation = Operation(
        node,
        frame.path,
        operator,
        frame.place(node),
        kind,
        operands,
        parts,
        term if is_repeatable else fresh_term(),
        library=spelling if isinstance(spelling, Library) else None,
        spelling=spelling.last if isinstance(spelling, Library) else spelling,
        guessed=guessed,
        open=arguments.open or bool(options and options.open),
    )
    result = _perform(frame, operation)
    if isinstance(written := arguments.nodes.get("out"), nodes.Name):
        frame.bind(written.name, result)
    return result


def _variant(operator: Operator, spelling: Library | str) -> str:
    """Entries that stand for several functions, such as sin and cos, give a different value for each."""
    is_one_function = operator.model not in ("bounded", "layout", "reduction", "named_cast", "log", "guard", "concat")
    return "" if is_one_function else (spelling.last if isinstance(spelling, Library) else spelling).lower()


def _perform(frame: Frame, operation: Operation) -> Value:
    frame.record(operation)
    x = operation.arguments.get("x")
    is_measure = (
        operation.operator.reduces
        or operation.operator.model == "magnitude"
        or operation.spelling.startswith("logical")
    )
    if x and is_measure and x.kind is Kind.UNKNOWN and x.flags & FIXED and not frame.handles_settings:
        # An attribute that a dataset or a Callback sums up or measures is its data.
        operation.arguments["x"] = x.but(flags=UNFOLLOWED)
    result = operation.value = MODELS[operation.operator.model](operation)
    if result.flags & FIXED and operation.operator.model in ("cast", "filled") and _stands_for_data(frame, result):
        result.flags &= ~(FIXED | LEARNED | DETACHED)
    return result


def _stands_for_data(frame: Frame, array: Value) -> bool:
    """Outside models, an array that is written out is a sample rather than a setting."""
    return not frame.handles_settings and array.shape is not None and bool(array.shape.rank) and array.range != ANY


def _bound(parameters: _Parameters, arguments: Arguments) -> tuple[dict[str, Value], dict[str, nodes.NodeNG]]:
    """The arguments and their expressions, by the first name of each parameter."""
    values, parts, written = {}, {}, arguments.nodes
    for position, value in enumerate(arguments.positional[: len(parameters)]):
        name = parameters[position][0]
        values[name] = value
        if position in written:
            parts[name] = written[position]
    for keyword, value in arguments.keywords.items():
        name = next((names[0] for names in parameters if keyword in names), keyword)
        values[name] = value
        if keyword in written:
            parts[name] = written[keyword]
    return values, parts


def _kind_from(operands: tuple[Value, ...]) -> tuple[Kind, bool]:
    for kind in ARRAY_KINDS:
        if alike := [operand for operand in operands if operand.kind is kind]:
            return kind, all(operand.flags & GUESSED for operand in alike)
    return Kind.NUMBER if all(operand.kind is Kind.NUMBER for operand in operands) else Kind.UNKNOWN, False


def _kind_of_call(
    frame: Frame, operator: Operator, spelling: Library | str, operands: tuple[Value, ...]
) -> tuple[Kind, bool]:
    if isinstance(spelling, str):
        receiver = operands[0] if operands and operator.origin != "random" else None
        if receiver and receiver.kind in (*ARRAY_KINDS, Kind.NUMBER):
            return receiver.kind, False
        return Kind.TENSOR if frame.in_model else Kind.ARRAY, receiver is None or bool(receiver.flags & FIXED)
    kind = kind_made_by(spelling)
    if kind is None:
        return (Kind.NUMBER, False) if spelling.last in ("int", "float") else _kind_from(operands[:2])
    is_scalar = bool(operands) and all(operand.kind is Kind.NUMBER for operand in operands)
    makes_arrays = operator.model in ("cast", "filled", "steps") or operator.origin == "random"
    return Kind.NUMBER if kind is Kind.ARRAY and is_scalar and not makes_arrays else kind, False
