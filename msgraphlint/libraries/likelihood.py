"""Signs that real data keeps a producer from its bad value. They make its witness weak, and a warning a note."""

from __future__ import annotations

import re
from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.operation import Operation
from msgraphlint.domains.provenance import LINEAR_LAYERS, REARRANGING, core, made_by, operations_behind
from msgraphlint.domains.value import DENSE, FIXED, Derivation, Value

_LAYERS = (*LINEAR_LAYERS, "leaky", "elu", "normalize")
_KEEPING_DENSITY = REARRANGING | {"add", "multiply", "divide", "mean", "sum", "concat", "stack", "dropout", "matmul"}
# These are searched in the words of a name.
_NETWORK_OUTPUT = re.compile(r"\b(?:feat|fea\b|emb|descriptor|logit|pred|noise|quat)")
_NETWORK = re.compile(r"(?<!train )(?:net|network|model|encoder|backbone|extractor|predict)\d*$")
_DATA_SET = re.compile(r"\btrain(?: x| data| set)?$|\bdataset\b")
_TEMPERATURE = re.compile(r"\b(?:temp?|temperature|tau)\b")
_DISTANCE = re.compile(r"\bdist(?:s|ances?)?\b")
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_DEEPEST = 6
_LARGEST_FORMULA = 40


def is_dense(operation: Operation) -> bool:
    """Whether the argument comes out of a network, or is named so. Such a vector is hardly ever 0 in every element."""
    for value, node in _chain(operation):
        is_a_gap = (gap := made_by(value, "subtract")) and not gap.has_fixed_operand
        if is_a_gap or any(w.value == 0 and w.everywhere and w.origin.kind != "start" for w in value.witnesses):
            return False
        if value.operator in _LAYERS or value.flags & DENSE or _NETWORK_OUTPUT.search(_words_in(node)):
            return True
    return False


def is_named_like_a_network(callee: nodes.NodeNG) -> bool:
    return _NETWORK.search(_words_in(callee)) is not None


def _chain(operation: Operation) -> Iterator[tuple[Value, nodes.NodeNG | None]]:
    """The argument and those before it, back to a step that can make zeros, as a difference of equal points does."""
    value, node = _data_given_to(operation)
    for _ in range(_DEEPEST):
        yield value, node
        if value.made_by and value.operator in _KEEPING_DENSITY:
            value, node = _data_given_to(value.made_by)
        elif value.sources and not value.made_by:
            value, node = value.sources[0], None
        else:
            return


def _data_given_to(operation: Derivation) -> tuple[Value, nodes.NodeNG | None]:
    parameter = "y" if operation.x.flags & FIXED and "y" in operation.arguments else "x"
    return operation.arguments[parameter], operation.nodes.get(parameter)


def _words_in(node: nodes.NodeNG | None) -> str:
    return _WORD_BREAK.sub(" ", _name_of(node)).lower()


def _name_of(node: nodes.NodeNG | None) -> str:
    """What a variable, an attribute or an entry is called. An expression that computes something has no name."""
    match node:
        case nodes.Name() | nodes.AssignName():
            return node.name
        case nodes.Attribute() | nodes.AssignAttr():
            return node.attrname
        case nodes.Subscript(slice=nodes.Const(value=str(key))):
            return key
        case nodes.Subscript():
            return _name_of(node.value)
    return ""


def spans_much(statistic: Derivation) -> bool:
    """Whether it is taken over a grid of positions, or over all of a training set rather than each of its columns."""
    is_whole = "axis" not in statistic.arguments
    return _is_grid(statistic.x) or (is_whole and bool(_DATA_SET.search(_words_in(statistic.nodes.get("x")))))


def _is_grid(value: Value) -> bool:
    """Whether all that it is computed from is a setting or a sequence."""
    pending = [value]
    seen: set[Value] = set()
    while pending and len(seen) < _LARGEST_FORMULA:
        part = pending.pop()
        if part not in seen and not part.flags & FIXED and part.operator != "steps":
            if not part.sources:
                return False
            pending += part.sources
        seen.add(part)
    return not pending and any(part.operator == "steps" for part in seen)


def is_tempered_similarity(logits: Value) -> bool:
    """A dot product over a temperature. Its factors are unit vectors by custom, unless they are seen not to be."""
    near = list(operations_behind(logits, 3))
    products = [step for step in near if step.name == "matmul"]
    is_tempered = any(step.name == "divide" and _TEMPERATURE.search(_words_in(step.nodes.get("y"))) for step in near)
    is_raw = any(made_by(factor, *LINEAR_LAYERS) for step in products for factor in step.arguments.values())
    return is_tempered and bool(products) and not is_raw


def seldom_overflows(exp: Operation) -> bool:
    """Similarities, and distances between features, stay far below the 88 that float32 allows."""
    is_distance = bool(_DISTANCE.search(_words_in(exp.nodes.get("x"))))
    return exp.x.dtype != "float16" and (is_distance or is_tempered_similarity(exp.x))


def is_taken_from(threshold: Value, values: Value) -> bool:
    """Such a threshold, like the k-th largest loss, is chosen to let some of the values through."""
    term = core(values).term
    return not values.flags & FIXED and any(part.term == term for part in threshold.ancestry(_DEEPEST, stop_at=FIXED))


def is_a_count(value: Value) -> bool:
    """A mask of counts marks the bins or rows that hold anything, and the elements are seldom in none of them."""
    total = made_by(value, "sum")
    return total is not None and core(total.x).dtype == "bool"
