"""Fixes are batched, parsed before they count, and repeated."""

from dataclasses import replace
from pathlib import Path

from msgraphlint.diagnostic import Diagnostic, Edit, Fix, Severity, Span
from msgraphlint.fixer import fix_once, fix_source
from msgraphlint.source import Source

PATH = Path("net.py")
LINE = Span(1, 1, 1, 1000)


def replacing(line, column, text, safe=True):
    span = Span(line, column, line, column + 1)
    return Diagnostic(PATH, span, "MS101", "test", Severity.ERROR, "", fix=Fix(safe, "", (Edit(span, text),)))


def renaming_a(source):
    lines = enumerate(source.lines, 1)
    return [replacing(number, at, "bb") for number, line in lines for at, letter in enumerate(line, 1) if letter == "a"]


def test_fixes_that_touch_take_a_round_each():
    source = Source(PATH, "aa + a\na\n")
    assert fix_once(source, renaming_a(source), unsafe=False).source.text == "bba + bb\nbb\n"
    fixed = fix_source(source, renaming_a)
    assert (fixed.source.text, fixed.count) == ("bbbb + bb\nbb\n", 4)


def test_a_fix_that_adds_a_line_shares_its_own_with_no_other():
    source = Source(PATH, "a + a\n")
    adding, other = replacing(1, 1, "c = 1\nc"), replacing(1, 5, "b")
    assert fix_once(source, [adding, other], unsafe=False).source.text == "c = 1\nc + a\n"
    adding, other = replacing(1, 5, "c\nc"), replacing(1, 1, "b")
    assert fix_once(source, [adding, other], unsafe=False).source.text == "b + a\n"


def test_rounds_go_on_for_as_long_as_the_fixes_need():
    fixed = fix_source(
        Source(PATH, "a" * 300 + "\n"), lambda source: [replace(found, span=LINE) for found in renaming_a(source)]
    )
    assert (fixed.source.text, fixed.count) == ("bb" * 300 + "\n", 300)


def test_a_fix_that_breaks_the_syntax_is_left_out():
    broken = replacing(1, 1, "(")
    fixed = fix_once(Source(PATH, "a\na\na\n"), [broken, replacing(2, 1, "b"), replacing(3, 1, "c")], unsafe=False)
    assert (fixed.source.text, fixed.rejected) == ("a\nb\nc\n", (broken,))


def test_fixes_that_never_end_change_nothing():
    source = Source(PATH, "a\n")
    assert fix_source(source, lambda _: [replacing(1, 1, "aa")]).source == source
