"""Turns changes into edits: libcst builds and prints each changed statement, and its new lines are spliced in."""

from __future__ import annotations

from collections.abc import Sequence

import libcst as cst

from msgraphlint.diagnostic import Edit, Pin
from msgraphlint.fixes.printing.fragments import CannotPrint, Fragments
from msgraphlint.fixes.printing.parentheses import Parentheses
from msgraphlint.fixes.printing.transform import Transform, nodes_named_by
from msgraphlint.fixes.proposal import Change
from msgraphlint.source import Source


def edits_for(changes: Sequence[Change], source: Source, pins: Sequence[Pin]) -> tuple[Edit, ...]:
    try:
        fragments = Fragments(source, nodes_named_by(changes))
        parentheses = Parentheses(fragment.tree.code for fragment in fragments)
        transform = Transform(changes, fragments, parentheses, pins)
        edits = [fragment.edit_to(parentheses.tidy(fragment.tree.visit(transform).code)) for fragment in fragments]
    except (CannotPrint, cst.ParserSyntaxError, cst.CSTValidationError):
        return ()
    return tuple(edit for edit in edits if edit)
