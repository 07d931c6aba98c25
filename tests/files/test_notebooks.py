"""A notebook's cells are one text to the analysis, and go back into the JSON byte for byte."""

import ast
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msgraphlint.diagnostic import Edit, Span
from msgraphlint.source import NotWritten, Unreadable, apply_edits, encode_source, parse, source_from_bytes

PATH = Path("lesson.ipynb")


def notebook(*codes, language="python", as_lines=True, **layout):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["old = 示例"]}]
    for code in codes:
        output = {"output_type": "stream", "text": ["old = 1"], "source": "old"}
        source = code.splitlines(keepends=True) if as_lines else code
        cells.append({"cell_type": "code", "outputs": [output], "source": source, "metadata": {"x": 1e-7}})
    return json.dumps({"metadata": {"language_info": {"name": language}}, "cells": cells}, **layout).encode()


def span_of(source, name):
    return next(source.span(node) for node in ast.walk(parse(source)) if getattr(node, "id", "") == name)


@pytest.mark.parametrize(
    "magic",
    [
        "%matplotlib inline",
        "!echo it's (open",
        "!pip install a \\\n    b c",
        "files = !ls -l",
        "a, b = %time f()",
        "ops.log?",
        "??ops.log",
        "pip install mindspore==2.7",
        "cd ../data",
        "if ready:\n    !rm -r out\nelse:\n    %cd out",
        "%%time",
        "\n%%capture output",
        "x = (a\n% b\n!= c)",
        "x = '''\n%d\n!'''",
        "x = a \\\n% b",
        "# ipynb0: and #ipynb0:end",
    ],
)
def test_code_around_a_magic_is_checked_and_fixed(magic):
    source = source_from_bytes(PATH, notebook("import os", f"{magic}\ny = old"))
    span, line = span_of(source, "old"), magic.count("\n") + 2

    fixed = apply_edits(source, [Edit(span, "new")])

    assert source.locate(span) == (3, Span(line, 5, line, 8))
    assert encode_source(source, fixed.text) == notebook("import os", f"{magic}\ny = new")


@pytest.mark.parametrize("code", ["time = 1", "run (1)", "cp -= 1", "ls if a else b", "env [0] = 1", "x = a % b"])
def test_python_that_looks_like_a_magic_is_kept(code):
    assert source_from_bytes(PATH, notebook(code)).lines[0] == code + "\n"


@pytest.mark.parametrize("head", ["", "%%time\n", "\n%%time\n", "%%capture out\n%%time\n"])
def test_a_statement_may_be_inserted_below_the_cell_magics(head):
    source = source_from_bytes(PATH, notebook("a = 1", f"{head}%env A=1\ny = 2"))
    line = source.cells[1].first_code_line

    fixed = apply_edits(source, [Edit(Span(line, 1, line, 1), "import os\n")])

    assert encode_source(source, fixed.text) == notebook("a = 1", f"{head}import os\n%env A=1\ny = 2")


def test_other_languages_are_left_alone():
    source = source_from_bytes(PATH, notebook("%%bash\nfor x in *; do", "%%writefile a.cc\nint x;", "y = old"))

    assert source.locate(span_of(source, "old"))[0] == 4
    assert source_from_bytes(PATH, notebook("x <- c(1, 2) %>% f", language="R")).text == ""


def test_an_indented_cell_does_not_join_the_cell_before():
    source = source_from_bytes(PATH, notebook("def f():\n    pass", "    y = old"))

    assert len(parse(source).body[0].body) == 1
    assert source.locate(span_of(source, "old")) == (3, Span(1, 9, 1, 12))


@pytest.mark.parametrize(
    "layout",
    [{}, {"indent": 1, "ensure_ascii": False}, {"indent": "\t"}, {"separators": (",", ":")}, {"as_lines": False}],
)
@pytest.mark.parametrize("saved", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
def test_several_passes_change_only_the_code(layout, saved):
    original = source_from_bytes(PATH, saved(notebook("%env A=1\na = one  # 一", "b = 2\nc = two\n", **layout)))

    source = apply_edits(original, [Edit(span_of(original, "one"), "(\n1)"), Edit(Span(1, 1, 1, 1), "import os\n")])
    source = apply_edits(source, [Edit(span_of(source, "two"), "2\nd = '二'")])

    expected = notebook("import os\n%env A=1\na = (\n1)  # 一", "b = 2\nc = 2\nd = '二'\n", **layout)
    assert encode_source(original, source.text) == saved(expected)
    assert source.locate(span_of(source, "d")) == (3, Span(3, 1, 3, 2))


def test_an_edit_across_cells_is_refused():
    source = source_from_bytes(PATH, notebook("a = 1", "b = 2"))

    with pytest.raises(NotWritten, match="end of a cell"):
        encode_source(source, "a = b = 1\n")


@pytest.mark.parametrize("code", ["a = 1\nif a:", "a = 1\nb = (", "a = 1\nb = '''"])
def test_a_syntax_error_stays_in_its_cell(code):
    source = source_from_bytes(PATH, notebook("import os", code, "c = 3"))

    with pytest.raises(Unreadable) as raised:
        parse(source)

    cell, span = source.locate(raised.value.diagnostic.span)
    assert (cell, span.line) == (3, 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"cells": [', "not valid JSON"),
        pytest.param(b"[" * 200_000, "not valid JSON", id="deep"),
        (b"[]", "no list of cells"),
        (b'{"worksheets": []}', "format 3"),
        (b'{"cells": [{"cell_type": "code", "source": [1]}]}', "cell 1"),
        (b'{"cells": [null]}', "cell 1"),
        ('{"cells": [], "title": "中"}'.encode("gbk"), "not UTF-8"),
        (notebook("x = '\ud83d'"), "surrogate"),
    ],
)
def test_a_damaged_notebook_is_named(data, cause):
    with pytest.raises(Unreadable, match=cause):
        parse(source_from_bytes(PATH, data))


def test_only_code_counts_towards_the_size_limit():
    assert source_from_bytes(PATH, notebook("a = 1").replace(b"stream", b"A" * 3_000_000)).lines[0] == "a = 1\n"
    with pytest.raises(Unreadable, match="2 MB"):
        source_from_bytes(PATH, notebook("#" * 1_100_000, "#" * 1_100_000))


PIECES = ["%", "!", "?", "a", "=", " ", "\n", "\r", "\\", "(", "'''", "#ipynb0:", "end", "pass  ", "get_ipython()  "]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), max_size=3))
def test_any_cells_come_back_as_they_were(codes):
    data = notebook(*codes)
    source = source_from_bytes(PATH, data)

    assert encode_source(source, source.text) == data
