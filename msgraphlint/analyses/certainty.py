"""The kind of a value for every caller, seen or not. It follows from the function's own code, or it is unknown.

An argument, a default, an attribute and a global prove nothing: another caller, subclass or setting can differ.
"""

from __future__ import annotations

from astroid import nodes

from msgraphlint.domains.events import Activation
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import ARRAY_KINDS, MEASURED, SEQUENCE_KINDS, Kind
from msgraphlint.syntax.globals import qualified_name
from msgraphlint.syntax.scopes import calls_builtin, reaching_bindings
from msgraphlint.syntax.trees import children

_WRITTEN: dict[type, Kind] = {
    nodes.Tuple: Kind.TUPLE,
    nodes.List: Kind.LIST,
    nodes.ListComp: Kind.LIST,
    nodes.Dict: Kind.DICT,
    nodes.DictComp: Kind.DICT,
    nodes.JoinedStr: Kind.STRING,
}
_LITERALS: dict[type, Kind] = {int: Kind.NUMBER, float: Kind.NUMBER, str: Kind.STRING, type(None): Kind.NONE}
_BUILTINS = {"tuple": Kind.TUPLE, "list": Kind.LIST, "sorted": Kind.LIST, "dict": Kind.DICT, "str": Kind.STRING}
_BUILTINS |= dict.fromkeys(("len", "int", "float"), Kind.NUMBER)
_MEASURES = {"shape": Kind.TUPLE, "ndim": Kind.NUMBER, "dtype": Kind.DTYPE}
_ARITHMETIC = ("+", "-", "*", "/", "//", "%")
_LONGEST_CHAIN = 50


def is_surely_bool(node: nodes.NodeNG) -> bool:
    """A Python Boolean for every caller. Other comparisons can give a tensor."""
    match node:
        case nodes.Compare():
            return all(symbol in ("is", "is not", "in", "not in") for symbol, _ in node.ops)
        case nodes.BoolOp():
            return all(map(is_surely_bool, node.values))
        case nodes.UnaryOp(op="not") | nodes.Const(value=bool()):
            return True
    return calls_builtin(node, "isinstance", "hasattr", "bool", "callable")


def certain_kind(node: nodes.NodeNG, activation: Activation) -> Kind:
    return _Proof(activation).kind_of(node)


class _Proof:
    def __init__(self, activation: Activation) -> None:
        self._activation = activation
        # By binding. One that is being worked out has the kind that is assumed for it meanwhile.
        self._known: dict[nodes.NodeNG, Kind] = {}
        self._depth = 0

    def _seen(self, node: nodes.NodeNG) -> Kind:
        value = self._activation.facts.get(node)
        return value.kind if value else Kind.UNKNOWN

    def kind_of(self, node: nodes.NodeNG) -> Kind:
        match node:
            case nodes.Const():
                return _LITERALS.get(type(node.value), Kind.UNKNOWN)
            case nodes.Name() | nodes.AssignName():
                return self._variable(node)
            case nodes.Attribute(attrname=name) if name in _MEASURES and self._is_array(node.expr):
                return _MEASURES[name]
            case nodes.Attribute() if self._seen(node) is Kind.DTYPE and _is_from_mindspore(node):
                return Kind.DTYPE
            case nodes.Subscript():
                return self._item(node)
            case nodes.BinOp():
                return _result(node.op, self.kind_of(node.left), self.kind_of(node.right))
            case nodes.UnaryOp(op="-" | "+") if (kind := self.kind_of(node.operand)) in (Kind.NUMBER, Kind.TENSOR):
                return kind
            case nodes.IfExp():
                return _common([self.kind_of(node.body), self.kind_of(node.orelse)])
            case nodes.Call():
                return self._call(node)
        return _WRITTEN.get(type(node), Kind.UNKNOWN)

    def _is_array(self, node: nodes.NodeNG) -> bool:
        """What is a tensor or an array for one caller has a `shape` of the same kind for all."""
        return self._seen(node) in ARRAY_KINDS

    def _item(self, node: nodes.Subscript) -> Kind:
        whole = self.kind_of(node.value)
        if whole is Kind.TENSOR or (isinstance(node.slice, nodes.Slice) and whole in (*SEQUENCE_KINDS, Kind.STRING)):
            return whole
        value = self._activation.facts.get(node)
        is_length = value is not None and value.kind is Kind.NUMBER and value.flags & MEASURED
        return Kind.NUMBER if is_length and self._is_shape(node.value) else Kind.UNKNOWN

    def _is_shape(self, node: nodes.NodeNG) -> bool:
        if isinstance(node, nodes.Name):
            sources = [binding.parent for binding in reaching_bindings(node) or ()]
            values = [source.value for source in sources if isinstance(source, nodes.Assign)]
            return (
                len(values) == len(sources) == 1
                and isinstance(values[0], nodes.Attribute)
                and self._is_shape(values[0])
            )
        if isinstance(node, nodes.Subscript):
            return isinstance(node.slice, nodes.Slice) and self._is_shape(node.value)
        return isinstance(node, nodes.Attribute) and self.kind_of(node) is Kind.TUPLE

    def _call(self, node: nodes.Call) -> Kind:
        if calls_builtin(node, *_BUILTINS):
            return _BUILTINS[node.func.as_string()]
        value = self._activation.facts.get(node)
        if value is None or value.kind is not Kind.TENSOR:
            return Kind.UNKNOWN
        maker = node.func.func if isinstance(node.func, nodes.Call) else node.func
        is_operation = any(isinstance(event, Operation) for event in self._activation.events_at[node])
        if _is_from_mindspore(maker):
            return Kind.TENSOR if value.is_tensor or is_operation else Kind.UNKNOWN
        is_method = isinstance(node.func, nodes.Attribute) and self.kind_of(node.func.expr) is Kind.TENSOR
        return Kind.TENSOR if is_method and is_operation else Kind.UNKNOWN

    def _variable(self, read: nodes.Name | nodes.AssignName) -> Kind:
        found = reaching_bindings(read)
        if not found or self._depth > _LONGEST_CHAIN:
            return Kind.UNKNOWN
        self._depth += 1
        # A variable that a loop builds on keeps the kind that it starts with, if each pass does.
        first = self._binding(found[0], read.name, Kind.UNKNOWN)
        kind = first
        if first is not Kind.UNKNOWN:
            kind = _common([first, *(self._binding(binding, read.name, first) for binding in found[1:])])
        self._depth -= 1
        return kind

    def _binding(self, binding: nodes.NodeNG, name: str, assumed: Kind) -> Kind:
        if isinstance(binding, nodes.Arguments):
            return Kind.TUPLE if binding.vararg == name else Kind.DICT
        if binding not in self._known:
            before = dict(self._known)
            self._known[binding] = assumed
            kind = self._assigned(binding)
            if kind is not assumed and assumed is not Kind.UNKNOWN:
                # What was worked out on a wrong assumption does not hold.
                self._known = before | dict.fromkeys(self._known.keys() - before.keys(), Kind.UNKNOWN)
            self._known[binding] = kind
        return self._known[binding]

    def _assigned(self, target: nodes.NodeNG) -> Kind:
        match parent := target.parent:
            case nodes.Assign() | nodes.AnnAssign() | nodes.NamedExpr() if parent.value is not None:
                return self.kind_of(parent.value)
            case nodes.AugAssign():
                return _result(parent.op.rstrip("="), self.kind_of(target), self.kind_of(parent.value))
            case nodes.For() if calls_builtin(parent.iter, "range"):
                return Kind.NUMBER
            case nodes.Starred():
                return Kind.LIST
            case nodes.Tuple(parent=nodes.Assign(value=value)) if self._is_shape(value):
                return Kind.NUMBER
            case nodes.Tuple(parent=nodes.Assign(value=nodes.Tuple() as values)):
                pairs = dict(zip(children(parent), children(values), strict=False))
                if not any(isinstance(part, nodes.Starred) for pair in pairs.items() for part in pair):
                    return self.kind_of(pairs[target]) if target in pairs else Kind.UNKNOWN
        return Kind.UNKNOWN


def _is_from_mindspore(node: nodes.NodeNG) -> bool:
    return (qualified_name(node) or "").startswith("mindspore.")


def _common(kinds: list[Kind]) -> Kind:
    return kinds[0] if len(set(kinds)) == 1 else Kind.UNKNOWN


def _result(operator: str, left: Kind, right: Kind) -> Kind:
    """A list plus an array is an array, so both sides count, unless the left one is a tensor."""
    if left is Kind.TENSOR or (left, right) == (Kind.NUMBER, Kind.TENSOR):
        return Kind.TENSOR
    if left is right is Kind.NUMBER:
        return left if operator in _ARITHMETIC else Kind.UNKNOWN
    is_joined = operator == "+" and left is right
    is_repeated = operator == "*" and right is Kind.NUMBER
    return left if left in (*SEQUENCE_KINDS, Kind.STRING) and (is_joined or is_repeated) else Kind.UNKNOWN
