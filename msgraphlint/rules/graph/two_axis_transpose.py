"""MS117: `x.transpose(a, b)`, which swaps two axes eagerly and is read as a whole permutation in a graph."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from astroid import nodes

from msgraphlint.diagnostic import Severity
from msgraphlint.domains.operation import Operation
from msgraphlint.domains.value import Kind
from msgraphlint.fixes import plan_swapaxes
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS117", on=["transpose"], compiled_only=True)
def check(operation: Operation, code: Context) -> Iterator[Finding]:
    node = operation.node
    is_method = operation.spelling == "transpose" and not operation.package and operation.kind is Kind.TENSOR
    if not (is_method and isinstance(node, nodes.Call) and len(node.args) == 2 and not node.keywords):
        return
    axes = tuple(code.value_of(axis).integer for axis in node.args)
    rank = operation.shape_of(operation.x).rank
    # On a matrix, the reversed order means the same under both readings.
    if None in axes or (axes in ((1, 0), (-1, -2)) and rank == 2) or (axes == (1, 0) and rank is None):
        return
    construct = "transpose-two-axes-of-matrix" if rank == 2 else "transpose-two-axes"
    swaps_matrices = code.target.impact("transpose-two-axes-of-matrix").differs == code.target.releases
    is_tensor = isinstance(node.func, nodes.Attribute) and code.certain_kind(node.func.expr) is Kind.TENSOR
    fix = plan_swapaxes(node, code.source, always_swaps=swaps_matrices and is_tensor)
    what, advice = Message("refused.two-axis-transpose"), Message("help.swapaxes")
    difference = Message("differs.two-axis-transpose")
    may_be_kept = rank is None and axes in ((0, 1), (-2, -1))
    detail = (Message("graph.matrix-not-transposed"),) if may_be_kept else ()
    for finding in refused(code, node, construct, what, advice, fix, difference=difference, detail=detail):
        may_be_a_matrix = rank is None and axes == (-1, -2)
        yield replace(finding, severity=Severity.WARNING) if may_be_a_matrix else finding
