"""Where comments go when the code around them moves. None is ever dropped."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import libcst as cst
from astroid import nodes

from msgraphlint.diagnostic import Pin, Span
from msgraphlint.fixes.printing.fragments import CannotPrint, Fragments
from msgraphlint.fixes.proposal import Before, Change, Code, Instead, NewHead, Replace
from msgraphlint.syntax.trees import is_within, siblings_of, statement_of

Line = cst.BaseStatement | cst.EmptyLine


def comments_outside(whole: cst.CSTNode, kept: Collection[cst.CSTNode]) -> Iterator[cst.Comment]:
    if isinstance(whole, cst.Comment) and whole not in kept:
        yield whole
    elif whole not in kept:
        for child in whole.children:
            yield from comments_outside(child, kept)


def as_lines(comments: Sequence[cst.Comment]) -> list[cst.EmptyLine]:
    return [cst.EmptyLine(comment=comment) for comment in comments]


def with_trailing(line: Line, trailing: cst.TrailingWhitespace) -> Line:
    """Ends a statement's last line with the comment that ended the line which it replaces."""
    if isinstance(line, cst.SimpleStatementLine):
        if (own := line.trailing_whitespace.comment) and trailing.comment:
            trailing = trailing.with_changes(comment=cst.Comment(f"{own.value}  {trailing.comment.value}"))
        return line if own and not trailing.comment else line.with_changes(trailing_whitespace=trailing)
    assert isinstance(line, cst.BaseCompoundStatement)
    block = cst.ensure_type(line.body, cst.IndentedBlock)
    return line.with_changes(body=block.with_changes(body=[*block.body[:-1], with_trailing(block.body[-1], trailing)]))


class Pinning:
    """Copies each suppression comment to the new lines that need it, and takes it from a line that no longer does."""

    def __init__(self, changes: Sequence[Change], fragments: Fragments, pins: Sequence[Pin]) -> None:
        self._fragments, self._source = fragments, fragments.source
        self.changes = list(changes)
        # Comments that leave their old place.
        self.moved: set[cst.Comment] = set()
        # Comments above a statement that stay with it when lines are put before it.
        self.clinging: set[cst.Comment] = set()
        for pin in pins:
            self._follow(pin)

    def _follow(self, pin: Pin) -> None:
        writing = [change for change in self.changes if isinstance(change, Before | Instead | NewHead)]
        parts = [part for change in writing for part in change.code.nodes_in(change.code.template)]
        touched = [statement_of(node) for node in (*parts, *(change.node for change in writing))]
        statements = [statement for statement in touched if statement.lineno in pin.statement]
        if not statements:
            return
        comments = self._fragments.comments_on(pin.line)
        if not comments or any(self._shares_line(statement, pin) for statement in statements):
            raise CannotPrint
        copied = [self._copy(index, pin, comments[0]) for index, change in enumerate(self.changes) if change in writing]
        if any(copied) and not self._is_needed_in_place(pin, statements[0], parts):
            self.moved.update(comments)
        else:
            self.clinging.update(comments)

    def _shares_line(self, statement: nodes.NodeNG, pin: Pin) -> bool:
        others = [*siblings_of(statement), *getattr(statement, "body", ())]
        is_first = not self._source.line(statement.lineno or 1)[: self._source.span(statement).column - 1].strip()
        return not is_first or any(other is not statement and other.lineno in pin.statement for other in others)

    def _holds(self, node: nodes.NodeNG, span: Span) -> bool:
        place = self._source.span(node)
        return place[:2] <= span[:2] and span[2:] <= place[2:]

    def _needs(self, part: nodes.NodeNG, pin: Pin) -> bool:
        if pin.spans:
            return any(self._holds(part, span) for span in pin.spans)
        return part.lineno in pin.statement and not isinstance(part, nodes.Name | nodes.AssignName | nodes.Const)

    def _copy(self, index: int, pin: Pin, original: cst.Comment) -> bool:
        change = self.changes[index]
        assert isinstance(change, Before | Instead | NewHead)
        code, lines = change.code, []
        comment = original.value.replace("{", "{{").replace("}", "}}")
        for line in code.template.split("\n"):
            if not any(self._needs(part, pin) for part in code.nodes_in(line)):
                lines.append(line)
            elif pin.line in pin.statement and not isinstance(change, NewHead):
                lines.append(f"{line}  {comment}")
            else:
                lines += [line[: len(line) - len(line.lstrip())] + comment, line]
        written: Code = replace(code, template="\n".join(lines))
        self.changes[index] = change._replace(code=written)
        return written != code

    def _is_needed_in_place(self, pin: Pin, statement: nodes.NodeNG, parts: Sequence[nodes.NodeNG]) -> bool:
        if any(isinstance(change, Instead | NewHead) and change.node is statement for change in self.changes):
            return False
        gone = [change.node for change in self.changes if isinstance(change, Replace)]
        moved = [part for part in parts if any(is_within(part, node) for node in gone)]
        return not pin.spans or any(not any(self._holds(part, span) for part in moved) for span in pin.spans)
