"""Fills a template's tree with the user's expressions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import libcst as cst
import libcst.matchers as m
from astroid import nodes

from msgraphlint.fixes.proposal import Code, fields_of

Resolver = Callable[[nodes.NodeNG], cst.BaseExpression]


class _Filler(cst.CSTTransformer):
    def __init__(self, code: Code, resolve: Resolver, unit: str) -> None:
        super().__init__()
        parts = {name: code.parts[name] for name in fields_of(code.template)}
        self.words = {name: part if isinstance(part, str) else f"__part_{name}__" for name, part in parts.items()}
        self._nodes = {self.words[name]: part for name, part in parts.items() if not isinstance(part, str)}
        self._resolve, self._unit = resolve, unit

    def leave_Name(self, original_node: cst.Name, updated_node: cst.Name) -> cst.BaseExpression:
        part = self._nodes.get(updated_node.value)
        return updated_node if part is None else self._resolve(part)

    def leave_IndentedBlock(self, original_node: cst.IndentedBlock, updated_node: cst.IndentedBlock) -> cst.BaseSuite:
        return updated_node.with_changes(indent=self._unit)


def expression_from(code: Code, resolve: Resolver) -> cst.BaseExpression:
    filler = _Filler(code, resolve, "")
    filled = cst.parse_expression(code.template.format_map(filler.words)).visit(filler)
    assert isinstance(filled, cst.BaseExpression)
    return filled


def statements_from(code: Code, resolve: Resolver, unit: str) -> Sequence[cst.BaseStatement | cst.EmptyLine]:
    moves = "\n" in code.template
    filler = _Filler(code, (lambda part: _hanging(resolve(part), unit)) if moves else resolve, unit)
    # After a first statement, comments belong to the statements below them and not to the module.
    module = cst.parse_module(f"pass\n{code.template.format_map(filler.words)}\n").visit(filler)
    return [*module.body[1:], *(module.footer if code.template else ())]


class _Reindent(cst.CSTTransformer):
    def __init__(self, margin: int, hang: str) -> None:
        super().__init__()
        self._margin, self._hang = margin, hang

    def leave_ParenthesizedWhitespace(
        self, original_node: cst.ParenthesizedWhitespace, updated_node: cst.ParenthesizedWhitespace
    ) -> cst.ParenthesizedWhitespace:
        return updated_node.with_changes(
            indent=True,
            last_line=self._shifted(updated_node.last_line),
            empty_lines=[
                line.with_changes(indent=True, whitespace=self._shifted(line.whitespace)) if line.comment else line
                for line in updated_node.empty_lines
            ],
        )

    def _shifted(self, space: cst.SimpleWhitespace) -> cst.SimpleWhitespace:
        return space if "\\" in space.value else cst.SimpleWhitespace(self._hang + space.value[self._margin :])


def _hanging(expression: cst.BaseExpression, unit: str) -> cst.BaseExpression:
    """Makes continuation lines follow the statement that they are moved to. Strings are left alone."""
    breaks = m.findall(expression, m.ParenthesizedWhitespace())
    if not breaks:
        return expression
    margin = min(len(cst.ensure_type(node, cst.ParenthesizedWhitespace).last_line.value) for node in breaks)
    last_line = cst.Module([]).code_for_node(expression).rpartition("\n")[2]
    closes_on_own_line = not last_line.strip(" \t\f)]}")
    moved = expression.visit(_Reindent(margin, "" if closes_on_own_line else unit))
    assert isinstance(moved, cst.BaseExpression)
    return moved
