"""Hides IPython's syntax in a cell, so that what is left is Python and every line keeps its number."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Container

from msgraphlint.source.lexing import COMMENT, STRING, split_lines

_END = r"(?:\r\n|\r(?!\n)|\n)"
_NO_CODE = rf"(?:(?:[ \t]*{COMMENT}|[^\S\r\n]*){_END})*"
_ODD_BLANK_LINE = re.compile(rf"(?<![^\r\n])(?=[ \t]*[^\S \t\r\n][^\S\r\n]*{_END})")
_INDENT_OF_CODE = re.compile(rf"{_NO_CODE}([ \t]+)[^\s#]")
_CELL_MAGIC = re.compile(rf"({_NO_CODE})([ \t]*%%(?!\w+\?)(\S*)[^\r\n]*{_END}?)")
_RUN_THEIR_BODY = {"capture", "debug", "prun", "pypy", "python", "python3", "time", "timeit"}

_LINE_START = re.compile(r"[ \t\f]*(?=(?P<escape>[%!?,;/])|(?P<word>\w+)(?![\w.*]|[ \t]*[=,])|)")
_ARGUMENTS = re.compile(r"\w+[ \t]+(?![(\[]|[^\s\w]+=)")
_ASSIGNED_MAGIC = re.compile(rf"(?:[ \t]|\\{_END})*(?=!|%[ \t]*[^\W\d])")
_REST_OF_MAGIC = rf"(?:[^\r\n]*\\{_END})*[^\r\n]*{_END}?"
_INNER_END = re.compile(rf"{_END}(?!\Z)")
_TOKEN = re.compile(
    rf"{STRING}|{COMMENT}|\\{_END}|[-+*/%&|^@<>=!:]=|(?P<assign>=)|(?P<open>[(\[{{])|(?P<close>[)\]}}])"
    rf"|(?P<help>(?<=[\w*\]])\?\??[ \t]*(?:{_END}|\Z))|(?P<end>{_END})"
)


def python_body(cell: str) -> str:
    """The cell below its cell magics. Empty if `%%bash`, `%%writefile` or their like hands it to something else."""
    start = 0
    while magic := _CELL_MAGIC.match(cell, start):
        if magic[3] not in _RUN_THEIR_BODY:
            return ""
        start = magic.end()
    return cell[start:]


def indent_of(body: str) -> str:
    """The indentation of the first line of code."""
    code = _INDENT_OF_CODE.match(body)
    return code[1] if code else ""


def mask(cell: str, mark: str, automagics: Container[str]) -> str:
    """Turn each magic into a call and a comment. `mark` starts a comment and occurs nowhere in the cell."""
    body = python_body(cell)
    # A cell magic and its body need not be indented alike.
    stand_in = indent_of(body) + _stand_in(mark) + mark
    head = _CELL_MAGIC.sub(lambda magic: magic[1] + stand_in + magic[2], cell.removesuffix(body))
    done = _end_of(_NO_CODE, body, 0)
    # IPython drops blank lines at the top, also those with a full-width space, which Python refuses.
    pieces = [_ODD_BLANK_LINE.sub(mark, head + body[:done])]
    is_one_line = len(split_lines(body.strip())) == 1
    while done < len(body):
        start, end = _next_magic(body, done, automagics, is_one_line)
        pieces.append(body[done:start])
        if start < end:
            pieces += [_stand_in(mark), _INNER_END.sub(rf"\g<0>{mark}", body[start:end])]
        done = end
    return "".join(pieces)


def unmask(masked: str, mark: str) -> str:
    without_cell_magics = re.sub(rf"(?<![^\r\n])[ \t]*{re.escape(_stand_in(mark) + mark)}", "", masked)
    return without_cell_magics.replace(_stand_in(mark), "").replace(mark, "")


def _stand_in(mark: str) -> str:
    return f"get_ipython()  {mark}"


def _next_magic(body: str, at: int, automagics: Container[str], is_one_line: bool) -> tuple[int, int]:
    """Where the magic of the statement that starts here begins and ends; without one, its end twice."""
    first = _LINE_START.match(body, at)
    assert first
    if first["escape"]:
        return _magic_from(body, first.end())
    start, end = _magic_in_statement(body, first.end())
    # IPython takes these only in a cell of one line. Elsewhere, `run (x` is more likely unfinished Python.
    may_be_bare = first["word"] in automagics and (is_one_line or _ARGUMENTS.match(body, first.end()))
    if may_be_bare and not _is_python(body[first.end() : end]):
        return _magic_from(body, first.end())
    return start, end


def _magic_in_statement(body: str, start: int) -> tuple[int, int]:
    """Finds `x = !ls` and `x?`. Inside brackets or a string, nothing is a magic."""
    depth = 0
    for token in _TOKEN.finditer(body, start):
        depth = max(depth + (token.lastgroup == "open") - (token.lastgroup == "close"), 0)
        match None if depth and token.end() < len(body) else token.lastgroup:
            case "assign" if gap := _ASSIGNED_MAGIC.match(body, token.end()):
                return _magic_from(body, gap.end())
            case "help":
                return start, token.end()
            case "end":
                return token.end(), token.end()
    return len(body), len(body)


def _magic_from(body: str, start: int) -> tuple[int, int]:
    return start, _end_of(_REST_OF_MAGIC, body, start)


def _end_of(pattern: str, text: str, start: int) -> int:
    found = re.compile(pattern).match(text, start)
    return found.end() if found else start


def _is_python(statement: str) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(statement)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
