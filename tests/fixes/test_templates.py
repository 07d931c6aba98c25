"""Replacements by template, the imports that they add, and repairs of whole Cells."""

import ast
import json
import subprocess
import sys
import textwrap

import pytest
from astroid import nodes as n
from hypothesis import given, settings
from hypothesis import strategies as st

from msgraphlint import fixes as r
from msgraphlint.messages import Message
from msgraphlint.source import read_source
from tests.fixes.driver import function, on, rewrite, rewrite_source


def replace(template):
    def planner(node, source):
        return r.plan_replace(node, source, template, {"x": node.args[0]}, Message("fix.tuple"), safe=True)

    return on(n.Call, planner, starting="old(")


FORMS = ["@", "-@", "not @", "@ + a", "a - @", "a * @", "@ ** a", "a ** @", "@.b", "@(a)", "a(@)", "@[a]", "a[@]"]
FORMS += ["@ < a", "a and @", "@ or a", "@ if a else b", "a if @ else b", "a if b else @", "lambda: @", "[*@]"]
FORMS += ["[a for a in @]", "(@, a)"]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.sampled_from(FORMS), st.sampled_from(FORMS), st.sampled_from(FORMS), st.sampled_from(["c", "1"]))
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_parentheses_keep_the_tree(around, template, part, leaf):
    part = part.replace("@", f"({leaf})")
    before = function("return " + around.replace("@", f"old({part})"))
    expected = function("return " + around.replace("@", f"({template.replace('@', f'({part})')})"))
    assert ast.dump(ast.parse(rewrite(before, replace(template.replace("@", "{x}"))))) == ast.dump(ast.parse(expected))


@pytest.mark.parametrize(
    ("before", "template", "after"),
    [
        ("return xs[:old(x)]", "{x} + 1", "return xs[:x + 1]"),
        ("return 2 * (old(x))", "{x} + 1", "return 2 * (x + 1)"),
        ("return old(x * 2) + 3", "{x} + 1", "return x * 2 + 1 + 3"),
        ("return old(x + | 1)", "{x} + 1", "return (x + | 1) + 1"),
        ("return old(x + | 1)", "g({x})", "return g(x + | 1)"),
        ("return old(g(x,  # kept | 1))", "-{x}", "return -g(x,  # kept | 1)"),
        ("return old(x,  # moved | 1)", "-{x}", "# moved | return -x"),
    ],
)
def test_no_more_parentheses_than_needed_and_no_comment_lost(before, template, after):
    assert rewrite(function(before), replace(template)) == function(after)


@pytest.mark.parametrize(
    ("head", "new_head", "name"),
    [
        ("from mindspore import ops as O\n", None, "O"),
        ("import mindspore.ops as P\n", None, "P"),
        ("import mindspore as ms\n", None, "ms.ops"),
        ("import mindspore.nn\n", None, "mindspore.ops"),
        ("import os  # a\r\n", "import os  # a\r\nfrom mindspore import ops\r\n", "ops"),
        ('"""Doc."""\n', '"""Doc."""\nfrom mindspore import ops\n', "ops"),
        ("from mine import ops\n", "from mine import ops\nfrom mindspore import ops as ms_ops\n", "ms_ops"),
        ("import mindspore as x\n", "import mindspore as x\nfrom mindspore import ops\n", "ops"),
    ],
)
def test_mindspore_is_reached_by_the_files_own_name_or_imported_once(head, new_head, name):
    before = head + function("x = old(x) | return old(x)")
    after = (new_head or head) + function(f"x = {name}.exp(x) | return {name}.exp(x)")
    assert rewrite(before, replace("{ops}.exp({x})")) == after


@pytest.mark.parametrize(
    ("head", "new_head", "indent"),
    [
        ("import os\n", "import os\nfrom mindspore import ops\n", ""),
        ("%%time\n", "%%time\nfrom mindspore import ops\n", ""),
        ("a = 1\n", "a = 1\nfrom mindspore import ops\n", "  "),
    ],
)
def test_import_goes_into_the_notebook_cell_that_needs_it(tmp_path, head, new_head, indent):
    codes = ["%%capture\nimport sys", textwrap.indent(head + function("return old(x)"), indent)]
    cells = [{"cell_type": "code", "metadata": {}, "source": code} for code in codes]
    path = tmp_path / "net.ipynb"
    path.write_text(json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}))
    fixed = rewrite_source(read_source(path), replace("{ops}.exp({x})"))
    after = textwrap.indent(new_head + function("return ops.exp(x)"), indent)
    assert list(fixed.seams.split(fixed.text).values()) == [codes[0], after]


def test_cell_repairs():
    before = (
        'class Net(Cell):\n  def __init__(self):\n    """Doc."""\n    self.layers = [a, b]\n'
        "  @wrap\n  def forward(self, x): return super().forward(x) + a.forward(x)  # self.forward\n"
    )
    after = (
        'from mindspore import nn\nclass Net(Cell):\n  def __init__(self):\n    """Doc."""\n    super().__init__()\n'
        "    self.layers = nn.CellList([a, b])\n"
        "  @wrap\n  def construct(self, x): return super().construct(x) + a.forward(x)  # self.forward\n"
    )

    def initialise(node, source):
        return None if "super().__init__" in source.text else r.plan_super_init(node, source)

    def register(node, source):
        return r.plan_cell_list(node, source) if isinstance(node.parent, n.Assign) else None

    steps = on(n.FunctionDef, initialise, starting="def __init__"), on(n.List, register)
    steps += (on(n.FunctionDef, r.plan_rename_forward),)
    assert rewrite(before, *steps) == before
    assert rewrite(before, *steps, unsafe=True) == after


@pytest.mark.parametrize(
    ("head", "statement", "added", "name", "safe"),
    [
        ("import os\n", "import math", "import math as _math\n", "_math", True),
        ("math = _math = 1\n", "import math", "import math as _math2\n", "_math2", True),
        ("import math\n", "import math", "", "math", True),
        ("__all__ = []\n", "import math", "import math\n", "math", True),
        ("", "import mindspore.numpy as math", "import mindspore.numpy as _math\n", "_math", True),
        ("", "from mindspore import mint as math", "from mindspore import mint as _math\n", "_math", False),
        ("", "from math import e as math", "from math import e as _math\n", "_math", True),
        ("", "from math import cbrt as math", "from math import cbrt as _math\n", "_math", False),
        ("", "import fcntl as math", "import fcntl as _math\n", "_math", False),
        ("", "from . import math", "from . import math as _math\n", "_math", False),
    ],
)
def test_a_moved_import_has_a_name_that_no_other_file_sees(head, statement, added, name, safe):
    step = on((n.Import, n.ImportFrom), r.plan_move_import)
    before = head + function(f"{statement} | return math.pi")
    after = head + added + function(f"return {name}.pi")
    assert rewrite(before, step) == (after if safe else before)
    assert rewrite(before, step, unsafe=True) == after


def test_imports_of_one_name_for_two_things_stay_apart():
    before = function("import math as m | return m.pi") + function("import copy as m | return m.copy").replace(
        "f(", "g("
    )
    namespace = {}
    exec(rewrite(before, on(n.Import, r.plan_move_import)), namespace)
    assert (namespace["f"](0, 0), namespace["g"](0, 0).__name__) == (pytest.approx(3.14159), "copy")
    assert "m" not in namespace


def test_lines_that_libcst_cannot_print_keep_their_bytes():
    before = function("for i in xs: |     try: break |     except E : pass  # \udcb7 | else: x = 1")
    after = function(
        "completed = True | for i in xs: |     try: |         completed = False |         break"
        " |     except E : pass  # \udcb7 | if completed: x = 1"
    )
    assert rewrite(before, on(n.For, r.plan_loop_else)) == after


def test_libcst_is_not_loaded_until_edits_are_wanted():
    code = "import sys, msgraphlint.fixes; sys.exit('libcst' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
