"""Bytes become the text that Python sees, and come back unchanged around an edit."""

import ast
import codecs
import random
from pathlib import Path

import libcst
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msgraphlint.diagnostic import Edit, Span
from msgraphlint.source import (
    NotWritten,
    Unreadable,
    apply_edits,
    disguise_undecoded,
    encode_source,
    parse,
    source_from_bytes,
    source_from_text,
)

PATH = Path("net.py")
COMMENT = "# 先缩放 输入\n".encode("gbk")
ESCAPED = COMMENT.decode("utf-8", "surrogateescape")


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (codecs.BOM_UTF8 + "old = '中'\n".encode(), "'中'"),
        ("# coding: gbk\nold = '中'\n".encode("gbk"), "'中'"),
        ("#!/bin/python\r\n# vim: fileencoding=cp936 中文\r\nold = '中'\r\n".encode("gbk"), "'中'"),
        ("#!/bin/python\r# coding=gb2312\rold = '中'\r".encode("gbk"), "'中'"),
        ("# coding: latin-1-unix\nold = 'é'\n".encode("latin-1"), "'é'"),
        ("# coding: shift_jis\nold = '表'\n".encode("shift_jis"), "'表'"),
        (COMMENT + b"old = 1\n", ESCAPED),
        (COMMENT + "# coding: gbk\nold = '中'\n".encode("gbk"), "'中'"),
        (COMMENT + b"# coding: utf-8\nold = 1\n", ESCAPED),
        (b"# coding: utf-8 " + COMMENT + COMMENT + b"old = 1\n", ESCAPED),
        (b"# -*- coding: UTF_8 -*-\nold = 1  " + COMMENT, ESCAPED),
        (codecs.BOM_UTF8 + COMMENT + b"old = 1\n", ESCAPED),
        (COMMENT + COMMENT.decode("gbk").encode() + b"old = 1\n", ESCAPED + "# 先缩放"),
        ("old = '# 先缩放'  ".encode() + COMMENT, f"'# 先缩放'  {ESCAPED}"),
        (b"old = 1  # caf\xe9\n", "caf\udce9"),
        ("old = 1  # 昞\nx = 2\n".encode("gbk"), "\udc95\\\nx"),  # its second byte is a backslash
    ],
)
def test_an_edit_changes_no_other_byte(data, shown):
    source = source_from_bytes(PATH, data)
    target = parse(source).body[0].targets[0]

    edited = apply_edits(source, [Edit(source.span(target), "new")])

    assert shown in source.text
    assert encode_source(source, edited.text) == data.replace(b"old", b"new")


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        *(("x = 1\n".encode(name), "UTF-16", 1) for name in ("utf-16", "utf-16-le", "utf-16-be")),
        ("x = 1\n".encode("utf-32"), "UTF-32", 1),
        (b"x = 1\ny = 2\0\n", "NUL", 2),
        ("x = 1\ny = '中文'\n".encode("gbk"), "# coding: gbk", 2),
        ("# coding: ascii\n\nx = '中'\n".encode(), "declares ascii", 3),
        (codecs.BOM_UTF8 + b"# coding: gbk\n", "UTF-8 mark", 1),
        ("x = 1\n中文 = 2\n".encode("gbk"), "not UTF-8", 2),
        ("# coding: utf-8\n'''\n# 中文\n'''\n".encode("gbk"), "not UTF-8", 3),
        *((f"# coding: {name}\n".encode(), name, 1) for name in ("nonsense", "rot-13", "hex", "utf-16")),
    ],
)
def test_what_python_refuses_is_named(data, cause, line):
    with pytest.raises(Unreadable, match=cause) as raised:
        source_from_bytes(PATH, data)

    assert (raised.value.diagnostic.code, raised.value.diagnostic.span.line) == ("MS001", line)


@pytest.mark.parametrize(
    ("head", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"# coding: UTF8\n", "utf-8"), (b"\r# coding=CP936\r", "gbk")],
)
def test_a_file_and_its_buffer_know_the_declared_encoding(head, encoding):
    source = source_from_bytes(PATH, head + COMMENT)

    assert source.encoding == source_from_text(PATH, source.text).encoding == encoding


def test_libcst_gives_undecoded_bytes_back():
    code = "x = '\U0010ffff'  " + ESCAPED

    disguised, table = disguise_undecoded(code)

    assert libcst.parse_module(disguised).code.translate(table) == code


def test_a_cookie_after_code_is_only_a_comment():
    assert "中" in source_from_bytes(PATH, "x = '中'\n# coding: latin-1\n".encode()).text


def test_a_gbk_comment_keeps_its_bytes_when_a_fix_moves_it():
    source = source_from_bytes(PATH, b"x = 1  " + COMMENT)

    assert encode_source(source, ESCAPED + "x = 2\n") == COMMENT + b"x = 2\n"


@pytest.mark.parametrize(
    ("data", "added"),
    [
        (b"# coding: cp932\n# \x87\x90\n", "x = 1\n"),  # cp932 has two spellings of this character
        (b"# coding: ascii\n", "x = '中'\n"),
    ],
)
def test_bytes_that_cannot_be_kept_are_not_rewritten(data, added):
    source = source_from_bytes(PATH, data)

    with pytest.raises(NotWritten, match="save the file as UTF-8"):
        encode_source(source, source.text + added)


def test_overlapping_edits_are_refused():
    source = source_from_bytes(PATH, b"abcdef\n")

    with pytest.raises(ValueError, match="overlap"):
        apply_edits(source, [Edit(Span(1, 1, 1, 4), "x"), Edit(Span(1, 3, 1, 5), "y")])


PIECES = [b"#", b"'", b'"""', b"\\", b"\r", b"\n", b"\f", b"x=1", b" ", b"(", b"\xd6\xd0", b"\xff", b"# coding: gbk\n"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=2)).map(b"".join))
def test_any_bytes_are_either_refused_or_kept(data):
    try:
        source = source_from_bytes(PATH, data)
        parse(source)
        assert encode_source(source, source.text + "\npass") == data + b"\npass"
    except (Unreadable, NotWritten) as refusal:
        assert str(refusal)


def is_accepted(read, data):
    try:
        read(data)
    except (SyntaxError, ValueError, Unreadable):
        return False
    return True


def test_a_file_is_accepted_exactly_if_python_compiles_it():
    lines = [b"", b"#!/bin/python", b"x = 1", b"# coding: gbk", b"# coding=utf-8", b"# coding: ascii", b"# coding: no"]
    lines += [COMMENT[:-1], b"x = 1 " + COMMENT[:-1], "x = '中文'".encode("gbk"), "x = '中'".encode()]
    chance = random.Random(1)
    verdicts = set()
    for _ in range(1000):
        ending = chance.choice([b"\n", b"\r\n", b"\r"])
        data = chance.choice([b"", b"", codecs.BOM_UTF8]) + ending.join([*chance.choices(lines, k=3), b""])
        expected = is_accepted(ast.parse, data)

        assert is_accepted(lambda data: parse(source_from_bytes(PATH, data)), data) == expected, data
        verdicts.add(expected)
    assert verdicts == {True, False}
