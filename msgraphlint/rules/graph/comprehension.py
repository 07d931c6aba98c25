"""MS101: a comprehension or a generator expression that the targeted release cannot compile."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from astroid import nodes

from msgraphlint.analyses.usage import later_reads
from msgraphlint.domains.narrowing import depends_on_data
from msgraphlint.domains.value import Kind
from msgraphlint.fixes import Proposal, plan_comprehension, plan_generator_loop
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import if_supported, refused

_Comprehension = nodes.ListComp | nodes.DictComp | nodes.SetComp | nodes.GeneratorExp
_STALE = Message("differs.generator-reads-changed")
_LOOP = Message("help.for-loop")


@rule("MS101", on=[nodes.ListComp, nodes.DictComp, nodes.SetComp, nodes.GeneratorExp])
def check(node: _Comprehension, code: Context) -> Iterator[Finding]:
    if any(depends_on_data(code.value_of(test)) for clause in node.generators for test in clause.ifs):
        what, advice = Message("refused.comprehension-tensor-filter"), Message("help.mask-instead-of-filter")
        if found := list(refused(code, node, "list-comprehension-tensor-filter", what, advice)):
            yield from found
            return
    match node:
        case nodes.SetComp():
            yield from refused(
                code,
                node,
                "set-comprehension",
                Message("refused.set-comprehension"),
                Message("help.use-list"),
                parsed=True,
            )
        case nodes.DictComp():
            fix = partial(_fix, node, code)
            yield from refused(
                code, node, "dict-comprehension", Message("refused.dict-comprehension"), _LOOP, fix, parsed=True
            )
        case _ if fault := _fault(node, code):
            fix = partial(_fix, node, code)
            difference = _STALE if fault[0] == "generator-free-name" else None
            yield from refused(code, node, *fault, _LOOP, fix, parsed=True, difference=difference)


def _fix(node: nodes.ListComp | nodes.DictComp | nodes.GeneratorExp, code: Context) -> Proposal | None:
    if isinstance(node, nodes.DictComp):
        writes = "item-loop" if code.value_of(node.key).kind is Kind.STRING else "item-loop-int-keys"
        return if_supported(code, plan_comprehension(node, code.source), writes)
    as_loop = plan_generator_loop(node, code.source) if isinstance(node, nodes.GeneratorExp) else None
    return as_loop or plan_comprehension(node, code.source)


def _fault(node: nodes.ListComp | nodes.GeneratorExp, code: Context) -> tuple[str, Message] | None:
    if len(node.generators) > 1:
        if isinstance(node, nodes.ListComp):
            return "comprehension-two-generators", Message("refused.comprehension-two-fors")
        return "comprehension-two-generators", Message("refused.generator-two-fors")
    body = [node.elt, *node.generators[0].ifs]
    receiver = next(iter(code.activation.arguments), "") if code.activation.receiver else ""
    read = [
        name for part in body for name in part.nodes_of_class(nodes.Name) if name.name not in (*node.locals, receiver)
    ]
    outer = next((name.name for name in read if name.name in node.frame().locals), None)
    if isinstance(node, nodes.GeneratorExp):
        return _generator_fault(node, outer, code)
    if outer:
        return "list-comprehension-free-name", Message("refused.comprehension-reads-local", name=outer)
    if any(isinstance(part, _Comprehension) for part in node.elt.nodes_of_class(nodes.ListComp)):
        return "list-comprehension-nested", Message("refused.comprehension-nested")
    if read or any(True for part in body for _ in part.nodes_of_class(nodes.Call)):
        return "list-comprehension-call", Message("refused.comprehension-calls")
    if code.value_of(node.elt).kind is Kind.TENSOR:
        return "list-comprehension-of-tensors", Message("refused.comprehension-of-tensors")
    return None


def _generator_fault(node: nodes.GeneratorExp, outer: str | None, code: Context) -> tuple[str, Message] | None:
    # As the argument of a builtin, it stands or falls with that builtin.
    if isinstance(node.parent, nodes.Call):
        return None
    if outer and _is_rebound_while_in_use(node, outer, code):
        return "generator-free-name", Message("refused.generator-reads-changed", name=outer)
    if outer:
        return "generator-stored", Message("refused.generator-reads-local", name=outer)
    if code.value_of(node.elt).kind is Kind.TENSOR:
        return "generator-unpacked", Message("refused.generator-of-tensors")
    return None


def _is_rebound_while_in_use(node: nodes.GeneratorExp, name: str, code: Context) -> bool:
    users: list[nodes.NodeNG] = [node]
    match node.parent:
        case nodes.Assign(targets=[nodes.AssignName(name=holder)]) as assignment:
            users += later_reads(code.activation, holder, assignment)
    loops = [user.parent for user in users if isinstance(user.parent, nodes.For)]
    lines = range((node.end_lineno or 0) + 1, max((loop.end_lineno or 0 for loop in loops), default=0) + 1)
    return any(bound.lineno in lines for bound in node.frame().locals[name])
