"""MS103: an expression or an assignment target that the targeted release cannot compile."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes
from astroid.const import Context as Usage

from msgraphlint import fixes
from msgraphlint.analyses.certainty import is_surely_bool
from msgraphlint.analyses.forms import kinds_of, operator_construct
from msgraphlint.analyses.kinds import is_data
from msgraphlint.analyses.usage import is_only_shown
from msgraphlint.domains.events import Exit
from msgraphlint.domains.value import FIXED, Kind, Value
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import if_supported, refused
from msgraphlint.syntax.bindings import elements_of
from msgraphlint.syntax.globals import qualified_name
from msgraphlint.syntax.trees import children

_TENSOR = ("mindspore.Tensor", "mindspore.common.Tensor", "mindspore.common.tensor.Tensor")
_ON_BITS = ("<<", ">>", "|", "&", "^")
_SCALARS = (Kind.NUMBER, Kind.STRING, Kind.DTYPE, Kind.NONE)


@rule("MS103", on=[nodes.NamedExpr])
def check_walrus(node: nodes.NamedExpr, code: Context) -> Iterator[Finding]:
    fix = fixes.plan_walrus(node, code.source)
    yield from refused(code, node, "walrus", Message("refused.walrus"), Message("help.own-statement"), fix, parsed=True)


@rule("MS103", on=[nodes.Set])
def check_set(node: nodes.Set, code: Context) -> Iterator[Finding]:
    kinds = {code.certain_kind(item) for item in elements_of(node)}
    compared = code.certain_kind(node.parent.left) if isinstance(node.parent, nodes.Compare) else Kind.UNKNOWN
    # A tensor can equal a number, and never equals a string.
    is_scalar = kinds <= {Kind.STRING, Kind.NONE} or all(kind in _SCALARS for kind in (compared, *kinds))
    fix = fixes.plan_set_membership(node, code.source, is_scalar=is_scalar)
    yield from refused(code, node, "set-display", Message("refused.set"), Message("help.use-tuple"), fix, parsed=True)


@rule("MS103", on=[nodes.Compare])
def check_comparison(node: nodes.Compare, code: Context) -> Iterator[Finding]:
    if len(node.ops) > 1:
        fix = fixes.plan_chained_comparison(node, code.source, tensors=code.are_methods_of_tensors(node))
        advice = Message("help.join-with-and")
        yield from refused(
            code, node, "chained-comparison", Message("refused.chained-comparison"), advice, fix, parsed=True
        )
    elif fault := _comparison_fault(node.ops[0][0], code.value_of(node.left), code.value_of(node.ops[0][1]), code):
        yield from refused(code, node, *fault)
    else:
        yield from _check_operands(node, node.ops[0][0], [code.value_of(side) for side in children(node)], code)


def _comparison_fault(symbol: str, left: Value, right: Value, code: Context) -> tuple[str, Message, Message] | None:
    if symbol in ("is", "is not"):
        # Where it compiles it is always false, which is right for two different tensors.
        matters = left.term == right.term or code.target.impact("is-between-tensors").fails
        if matters and is_data(left, code.activation) and is_data(right, code.activation):
            return "is-between-tensors", Message("refused.is-between-tensors"), Message("help.pass-a-flag")
        if right.kind is Kind.DTYPE or (right.is_constant and type(right.constant) in (str, int, float)):
            return "is-dtype", Message("refused.is-with-value"), Message("help.use-equals")
    elif symbol in ("in", "not in"):
        if right.kind is Kind.STRING:
            return "in-string", Message("refused.in-string"), Message("help.test-in-init")
        if right.kind is Kind.SET and right.flags & FIXED:
            return "in-self-set", Message("refused.in-set"), Message("help.use-tuple")
    return None


@rule("MS103", on=[nodes.Tuple, nodes.List])
def check_display(node: nodes.Tuple | nodes.List, code: Context) -> Iterator[Finding]:
    starred = [part for part in node.elts if isinstance(part, nodes.Starred)]
    construct = "star-in-tuple" if isinstance(node, nodes.Tuple) else "star-in-list"
    if node.ctx is Usage.Store:
        yield from _check_target(node, bool(starred), code)
    elif starred and code.target.impact(construct):
        kinds = {code.certain_kind(part.value) for part in starred}
        is_tuple, is_list = kinds == {Kind.TUPLE}, kinds == {Kind.LIST}
        needs_no_call = is_tuple if isinstance(node, nodes.Tuple) else is_list
        fix = fixes.plan_starred_display(node, code.source, is_tuple=is_tuple, is_list=is_list)
        if not needs_no_call and not code.target.supports("builtin-tuple", "builtin-list"):
            fix = fixes.plan_starred_loop(node, code.source)
        yield from refused(
            code, node, construct, Message("refused.star-in-sequence"), Message("help.join-with-plus"), fix, parsed=True
        )


def _check_target(node: nodes.Tuple | nodes.List, is_starred: bool, code: Context) -> Iterator[Finding]:
    assignment = node.parent
    if is_starred:
        fix = None
        is_display = isinstance(getattr(assignment, "value", None), nodes.Tuple | nodes.List)
        if isinstance(assignment, nodes.Assign):
            kind = code.certain_kind(assignment.value)
            facts = {"is_list": kind is Kind.LIST, "is_tuple": kind is Kind.TUPLE}
            fix = fixes.plan_starred_target(
                assignment, code.source, **facts, call_list=code.target.supports("builtin-list")
            )
        construct = "starred-target" if is_display else "starred-target-of-shape"
        yield from refused(
            code, node, construct, Message("refused.starred-target"), Message("help.index-and-slice"), fix, parsed=True
        )
    elif isinstance(node, nodes.List):
        fix = fixes.plan_list_target(node, code.source)
        yield from refused(
            code,
            node,
            "list-target",
            Message("refused.list-target"),
            Message("help.leave-brackets-out"),
            fix,
            parsed=True,
        )


@rule("MS103", on=[nodes.Dict])
def check_dict(node: nodes.Dict, code: Context) -> Iterator[Finding]:
    parts = [part for part in node.get_children() if isinstance(part, nodes.NodeNG)]
    merged = [value for key, value in zip(parts[::2], parts[1::2], strict=True) if isinstance(key, nodes.DictUnpack)]
    if merged:
        fix = fixes.plan_dict_merge(node, code.source)
        yield from refused(
            code,
            node,
            "double-star-in-dict",
            Message("refused.double-star-in-dict"),
            Message("help.assign-items"),
            fix,
            parsed=True,
        )
    elif any(code.value_of(key).kind is Kind.NUMBER for key in parts[::2]):
        yield from refused(
            code, node, "dict-int-keys", Message("refused.dict-number-keys"), Message("help.string-keys")
        )


@rule("MS103", on=[nodes.BinOp])
def check_operator(node: nodes.BinOp, code: Context) -> Iterator[Finding]:
    sides = [code.value_of(side) for side in (node.left, node.right)]
    on_bits = node.op in _ON_BITS and all(side.kind is Kind.NUMBER for side in sides)
    if on_bits and node.op == "^" and all(kinds_of(side) == {"bool"} for side in sides):
        fix = fixes.plan_not_equal(
            node, code.source, are_bools=is_surely_bool(node.left) and is_surely_bool(node.right)
        )
        fix, what = if_supported(code, fix, "operator.bool != bool"), Message("refused.xor-of-bools")
        yield from refused(code, node, "operator.bool ^ bool", what, Message("help.not-equal"), fix)
    elif on_bits and code.target.impact("bit-operators-on-ints"):
        if not (isinstance(node.parent, nodes.BinOp) and node.parent.op in _ON_BITS):
            what, advice = Message("refused.bit-operator", operator=node.op), Message("help.no-bit-operators")
            yield from refused(code, node, "bit-operators-on-ints", what, advice)
    elif sides[0].kind is not Kind.STRING or node.op != "%":
        yield from _check_operands(node, node.op, sides, code)


@rule("MS103", on=[nodes.UnaryOp])
def check_sign(node: nodes.UnaryOp, code: Context) -> Iterator[Finding]:
    yield from _check_operands(node, node.op, [code.value_of(node.operand)], code)


def _check_operands(node: nodes.NodeNG, symbol: str, operands: list[Value], code: Context) -> Iterator[Finding]:
    if (construct := operator_construct(symbol, operands, code.target)) and not is_only_shown(node):
        what = Message("refused.operator", operator=symbol, code=code.quote(node))
        yield from refused(code, node, construct, what, Message("help.other-operands"))


@rule("MS103", on=[nodes.Subscript])
def check_slice_write(node: nodes.Subscript, code: Context) -> Iterator[Finding]:
    if node.ctx is Usage.Store and isinstance(node.slice, nodes.Slice) and code.value_of(node.value).kind is Kind.LIST:
        yield from refused(
            code, node, "list-slice-write", Message("refused.list-slice-write"), Message("help.join-with-plus")
        )


@rule("MS103", on=[Exit], compiled_only=True)
def check_defaults(end: Exit, code: Context) -> Iterator[Finding]:
    function = code.activation.function
    for default in (function.node.args.defaults or ()) if function else ():
        if isinstance(default, nodes.Call) and qualified_name(default.func) in _TENSOR:
            what, advice = Message("refused.tensor-default"), Message("help.pass-from-caller")
            yield from refused(code, default, "default-tensor-argument", what, advice, path=code.activation.entry)
