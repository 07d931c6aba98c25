"""Which tests a compiler decides before it parses their branches, and which ones ask for the mode."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.domains.events import Activation
from msgraphlint.domains.value import FIXED, Kind, Value, unknown

# It stands among the sources of what `get_context("mode")` returns, and of the constants for the modes.
_MODE = unknown(FIXED)


def is_prunable(activation: Activation, test: nodes.NodeNG) -> bool:
    """From 2.5: the test of an `if` on a Boolean `self.x`, or `self.x` compared with a literal or another such."""
    statement = test.parent
    return isinstance(statement, nodes.If) and statement.test is test and _is_plain_test(activation, test)


def _is_plain_test(activation: Activation, test: nodes.NodeNG) -> bool:
    match test:
        case nodes.UnaryOp(op="not"):
            return _is_plain_test(activation, test.operand)
        case nodes.BoolOp():
            return _is_plain_test(activation, test.values[0])
        case nodes.Compare(ops=[(symbol, right)]) if "in" not in symbol.split():
            is_simple = isinstance(right, nodes.Const | nodes.UnaryOp) or _is_own_attribute(activation, right)
            return is_simple and _is_own_attribute(activation, test.left)
    value = activation.facts.get(test)
    if isinstance(test, nodes.Name):
        is_argument = test.name in activation.arguments and len(test.frame().locals.get(test.name, ())) == 1
        return (
            not is_argument and value is not None and type(value.constant) is bool and test.name in test.frame().locals
        )
    may_be_boolean = (
        value is None or value.kind is Kind.UNKNOWN or value.dtype == "bool" or type(value.constant) is bool
    )
    return _is_own_attribute(activation, test) and (may_be_boolean or not (value and value.is_constant))


def _is_own_attribute(activation: Activation, node: nodes.NodeNG) -> bool:
    receiver = next(iter(activation.arguments), None) if activation.receiver else "self"
    return isinstance(node, nodes.Attribute) and isinstance(node.expr, nodes.Name) and node.expr.name == receiver


def as_mode(value: Value) -> Value:
    return value.but(sources=(_MODE,))


def asks_for_the_mode(test: Value) -> bool:
    return _MODE in test.ancestry(4)


def mode_in(value: Value) -> tuple[Value, ...]:
    """The sources that a constant must keep to still be known as a test of the mode."""
    return (_MODE,) if value.is_constant and asks_for_the_mode(value) else ()
