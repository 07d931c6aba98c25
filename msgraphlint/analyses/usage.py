"""How compiled code uses a name or a result: the questions on which the compilers' boundaries turn."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import are_exclusive, nodes

from msgraphlint.domains.events import Activation
from msgraphlint.domains.objects import Container, Instance, LibraryObject
from msgraphlint.domains.value import FIXED, GUESSED, MEASURED, Kind, Value
from msgraphlint.libraries.classes import is_cell_class

_WHOLE: dict[type, str] = {nodes.Expr: "statement", nodes.Assign: "assigned", nodes.Return: "returned"}
_PYTHON_TYPES = (int, float, str, list, tuple, dict, set)
# What NumPy's arrays share with tensors.
_OF_ARRAYS = """
    all any argmax argmin argsort astype choose clip conj cumprod cumsum diagonal dot fill flatten itemset max mean min
    nonzero prod ptp ravel repeat reshape resize round searchsorted squeeze std sum swapaxes take trace var view
"""
_TENSOR_ATTRIBUTES = ("shape", "ndim", "dtype", "size")


def is_data(value: Value | None, activation: Activation) -> bool:
    """A tensor that is not a constant of the graph. Of the arguments whose kind is a guess, only the first counts."""
    if value is None or not value.is_varying_tensor:
        return False
    if not value.flags & GUESSED:
        return True
    behind = [part for part in value.ancestry(4, stop_at=MEASURED) if not part.flags & FIXED]
    if any(part.is_tensor for part in behind):
        return True
    first = next((argument.term for argument in activation.arguments.values() if argument.flags & GUESSED), None)
    return any(part.term == first for part in behind) and not _is_a_later_argument(first, activation)


def _is_a_later_argument(term: int | None, activation: Activation) -> bool:
    """Whether a caller has it as such a guess too, and not as its first."""
    while caller := activation.caller:
        if term in [argument.term for argument in caller.arguments.values() if argument.flags & GUESSED][1:]:
            return True
        activation = caller
    return False


def is_tensor_for(method: str, receiver: Value, activation: Activation) -> bool:
    """Of what kind is not known, a method that only tensors have tells it."""
    if receiver.is_tensor or is_data(receiver, activation):
        return True
    is_open = receiver.kind in (Kind.TENSOR, Kind.UNKNOWN) and not receiver.refs
    return is_open and method not in _OF_ARRAYS.split() and not any(hasattr(kind, method) for kind in _PYTHON_TYPES)


def holds_data(value: Value, activation: Activation) -> bool:
    container = value.ref(Container)
    parts = value.items or (container.members if container else ())
    return is_data(value, activation) or any(
        is_data(inner, activation) for part in parts for inner in (part, *(part.items or ()))
    )


def is_cell(value: Value) -> bool:
    return any(
        (isinstance(ref, Instance) and ref.cls.is_cell)
        or (isinstance(ref, LibraryObject | Container) and ref.cls is not None and is_cell_class(ref.cls))
        for ref in value.refs
    )


def mentioned_tensor(activation: Activation, expression: nodes.NodeNG) -> nodes.Name | None:
    """A tensor variable in the text of an expression, even where only its shape is asked for."""
    for name in expression.nodes_of_class(nodes.Name):
        value = activation.facts.get(name)
        is_measured = getattr(name.parent, "attrname", None) in _TENSOR_ATTRIBUTES
        if value and (is_data(value, activation) or (is_measured and value.is_varying_tensor)):
            return name
    return None


def _end_of(node: nodes.NodeNG) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def later_reads(activation: Activation, name: str, after: nodes.NodeNG) -> Iterator[nodes.Name]:
    """The reads of a variable that follow a node, up to the next assignment to it."""
    start = _end_of(after)
    ends = (
        _end_of(_binding_part(bound)) for bound in after.frame().locals.get(name, ()) if isinstance(bound, nodes.NodeNG)
    )
    # A statement's own target is bound by then; the target of the statement around an expression is not.
    stop = min((end for end in ends if end > start or (end == start and not after.is_statement)), default=None)
    following = (node for node in activation.reads[name] if start < _end_of(node) <= (stop or _end_of(node)))
    return (node for node in following if not are_exclusive(after, node))


def _binding_part(bound: nodes.NodeNG) -> nodes.NodeNG:
    """An assignment binds its target once its whole statement has been evaluated."""
    statement = bound.statement() if bound.parent else bound
    return statement if isinstance(statement, nodes.Assign | nodes.AugAssign | nodes.AnnAssign) else bound


def uses_of_result(activation: Activation, node: nodes.NodeNG, depth: int = 0) -> set[str]:
    """Where a Python value ends up, through operators and variables: in "arithmetic" with a tensor, or as an
    "index" or "slice" of one, as a "cell-index", "compared" or "returned"."""
    parent = node.parent
    match parent:
        case nodes.BinOp() | nodes.AugAssign():
            both = (parent.left, parent.right) if isinstance(parent, nodes.BinOp) else (parent.target, parent.value)
            sides = [side for side in both if side is not node]
            others = [activation.facts.get(side) for side in sides]
            if any(other and other.is_varying_tensor for other in others):
                return {"arithmetic"}
            return uses_of_result(activation, parent, depth) if isinstance(parent, nodes.BinOp) else set()
        case nodes.Return() | nodes.Tuple(parent=nodes.Return()):
            return {"returned"}
        case nodes.Compare():
            return {"compared"}
        case nodes.UnaryOp() | nodes.Call(func=nodes.Name(name="len")):
            return uses_of_result(activation, parent, depth)
        case nodes.Subscript() if parent.value is node:
            return uses_of_result(activation, parent, depth)
        case nodes.Subscript():
            target = activation.facts.get(parent.value)
            return {"cell-index"} if target and is_cell(target) else {"index"} if is_data(target, activation) else set()
        case nodes.Slice():
            subscript = next(outer for outer in parent.node_ancestors() if isinstance(outer, nodes.Subscript))
            return {"slice"} if is_data(activation.facts.get(subscript.value), activation) else set()
        case nodes.Assign(targets=[nodes.AssignName(name=name)]) if depth < 4:
            reads = later_reads(activation, name, parent)
            return {use for read in reads for use in uses_of_result(activation, read, depth + 1)}
    return set()


def is_only_compared(activation: Activation, node: nodes.NodeNG, depth: int = 0) -> bool:
    """Whether a result, through arithmetic and variables, ends in comparisons alone. No Inf or NaN gets past those."""
    match node.parent:
        case nodes.BinOp() | nodes.UnaryOp():
            return is_only_compared(activation, node.parent, depth)
        case nodes.Assign(targets=[nodes.AssignName(name=name)]) if depth < 3 and activation.function:
            reads = activation.reads[name]
            return bool(reads) and all(is_only_compared(activation, read, depth + 1) for read in reads)
    return isinstance(node.parent, nodes.Compare)


def position_of(node: nodes.NodeNG) -> str | None:
    """Where an expression stands: a whole "statement", "assigned", "returned" or "iterated", or in a "condition"."""
    if whole := _WHOLE.get(type(node.parent)):
        return whole
    if getattr(node.parent, "iter", None) is node:
        return "iterated"
    while isinstance(node.parent, nodes.Compare | nodes.BoolOp | nodes.UnaryOp | nodes.BinOp):
        node = node.parent
    return "condition" if getattr(node.parent, "test", None) is node else None


def is_only_shown(node: nodes.NodeNG) -> bool:
    """Whether the expression is part of a message: in a `raise`, an `assert`, or a call whose result is dropped."""
    statement = node.statement()
    is_dropped = isinstance(statement, nodes.Expr) and isinstance(statement.value, nodes.Call)
    return is_dropped or isinstance(statement, nodes.Raise | nodes.Assert)
