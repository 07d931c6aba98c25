"""Where an expression needs parentheses. Every moved one gets a pair, and Python's parser says which can go."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable

import libcst as cst

from msgraphlint.fixes.printing.fragments import CannotPrint


class Parentheses:
    def __init__(self, texts: Iterable[str]) -> None:
        # Our pairs are told from the user's by white space that the text does not have.
        self._mark = "\f" * (1 + sum(text.count("\f") for text in texts))

    def around(self, expression: cst.BaseExpression) -> cst.BaseExpression:
        space = cst.SimpleWhitespace(self._mark)
        opening, closing = cst.LeftParen(whitespace_after=space), cst.RightParen(whitespace_before=space)
        return expression.with_changes(lpar=[opening, *expression.lpar], rpar=[*expression.rpar, closing])

    def tidy(self, code: str) -> str:
        """The code without those of our pairs that mean nothing."""
        texts = code.split(self._mark)
        pieces, opened, pairs = [texts[0]], [], []
        for text in texts[1:]:
            if pieces[-1].endswith("("):
                opened.append(len(pieces))
                pieces[-1:] = [pieces[-1][:-1], "(", text]
            else:
                pairs.append((opened.pop(), len(pieces)))
                pieces += [")", text[1:]]
        meaning = _meaning("".join(pieces))
        if meaning is None:
            raise CannotPrint
        for opening, closing in sorted(pairs):
            # `return[a]` has no space to part the keyword from a name.
            left = " " if "".join(pieces[:opening])[-1:].isalnum() else ""
            right = " " if "".join(pieces[closing + 1 :])[:1].isalnum() else ""
            bare = [*pieces[:opening], left, *pieces[opening + 1 : closing], right, *pieces[closing + 1 :]]
            if _meaning("".join(bare)) == meaning:
                pieces = bare
        return "".join(pieces)


def _meaning(code: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.dump(ast.parse(code))
        except SyntaxError:
            return None
