"""A fix leaves alone what is around it: suppressions, comments, other files, and other fixes."""

import json
import subprocess
import sys
from textwrap import indent

import pytest

OLD = ("--mindspore-version=1.7", "--mode=graph", "--extend-select=MS004")
IGNORE = "# msgraphlint: ignore[MS401]"


def cell(body):
    head = "from mindspore import nn, ops\n\n\nclass Net(nn.Cell):\n    def construct(self, x):\n"
    return head + indent(f"p = ops.Softmax()(x)\n{body}".replace(" | ", "\n"), " " * 8) + "\n"


# fmt: off
SUPPRESSED = [
    (f"# why | {IGNORE} | ys = [ops.log(p) * k for k in (1, 2)] | return ys",
     f"# why | ys = [] | for k in (1, 2): |     {IGNORE} |     ys.append(ops.log(p) * k) | return ys"),
    (f"return sum(ops.log(p) * k for k in (1, 2)) / 2  {IGNORE}",
     f"total = 0 | for k in (1, 2): |     total = total + ops.log(p) * k  {IGNORE} | return total / 2"),
    ("return (y := x * 2) + ops.log(p)  # noqa: MS401 {0}",
     "y = x * 2 | return y + ops.log(p)  # noqa: MS401 {0}"),
    (f"{IGNORE} | return (y := ops.log(p)) + ops.log(p)",
     f"{IGNORE} | y = ops.log(p) | {IGNORE} | return y + ops.log(p)"),
    (f"ys = [  {IGNORE} |     row * x for row in ops.log(p) | ] | return ys",
     f"ys = [] | for row in ops.log(p):  {IGNORE} |     ys.append(row * x) | return ys"),
    (f"{IGNORE} | for row in ops.log(p): |     y = row | return y",
     f"y = None | {IGNORE} | for row in ops.log(p): |     y = row | return y"),
    (f"for y in (row * x for row in ops.log(p)):  {IGNORE} |     x = x + y | return x",
     f"{IGNORE} | for row in ops.log(p): |     y = row * x |     x = x + y | return x"),
    (f"if ops.log(p).ndim: x = (y := x) + y  {IGNORE} | return x", None),
]
# fmt: on


@pytest.mark.parametrize(("before", "after"), SUPPRESSED)
def test_a_suppression_follows_its_code(before, after, lint, tmp_path):
    left = lint(cell(before), *OLD, "--fix")
    assert (tmp_path / "net.py").read_text() == cell(after or before)
    assert {found["code"] for found in left} <= {"MS103"}


def test_a_moved_import_does_not_reach_a_star_importer(lint, tmp_path):
    model = cell("import math as np | return x * np.pi")
    stub = "from types import SimpleNamespace\nnn, ops = SimpleNamespace(Cell=object), None\n"
    train = "np = 'mine'\nfrom model import *\nprint(np)\n"
    assert lint({"model.py": model, "train.py": train, "stubs/mindspore.py": stub}, *OLD, "--fix") == []
    assert (tmp_path / "model.py").read_text() != model
    done = subprocess.run(
        [sys.executable, "train.py"], cwd=tmp_path, env={"PYTHONPATH": "stubs"}, capture_output=True, check=True
    )
    assert done.stdout.strip() == b"mine"


def test_many_fixes_share_one_import(lint, tmp_path):
    one = "class N{}(nn.Cell):\n    def construct(self, x):\n        import math\n        return x * math.pi\n"
    assert lint("from mindspore import nn\n" + "".join(map(one.format, range(150))), *OLD, "--fix") == []
    assert (tmp_path / "net.py").read_text().count("import math") == 1


def test_many_fixes_on_one_line_are_all_applied(lint):
    tests = ", ".join(["x.ndim in {1}"] * 110)
    assert lint(cell(f"return {tests}"), *OLD, "--fix") == []


def test_the_edit_of_a_small_fix_is_small(run, tmp_path):
    (tmp_path / "net.py").write_text(cell("return x.transpose(1, 2) + 1"))
    [found] = json.loads(run("--mindspore-version=2.10", "--mode=graph", "--output-format=json").stdout)
    assert [edit["text"] for edit in found["fix"]["edits"]] == ["swapaxes"]


@pytest.mark.parametrize(
    ("body", "after"),
    [
        ("x = x * 2\n# a\n  # b\n        return x", "x = x * 2\n        # a\n        # b\n        return x"),
        ("return (x *\n2)", "return (x *\n        2)"),
        ("return x\n# a\n        # b", "return x\n        # a\n        # b"),
        ('"""a\nb"""\n        return x', None),
    ],
)
def test_lines_left_of_a_method_are_indented_unless_they_are_in_a_string(body, after, lint, tmp_path):
    head = "from mindspore import nn\nclass Net(nn.Cell):\n    def construct(self, x):\n        "
    left = lint(f"{head}{body}\n", *OLD, "--fix")
    assert (tmp_path / "net.py").read_text() == f"{head}{after or body}\n"
    assert [found["code"] for found in left] == ([] if after else ["MS109"])


@pytest.mark.parametrize(
    ("head", "tail", "codes"),
    [
        (b"", b"# \xb7\xc5\n", ["MS109"]),
        (b"# coding: gbk\n", b"# \xb7\xc5\n", []),
        (b"", b"# after the method\n", []),
        (b"", b"    def __init__(self):\n# not compiled\n        super().__init__()\n", []),
    ],
)
def test_only_text_that_the_compiler_reads_is_reported(head, tail, codes, lint, tmp_path):
    (tmp_path / "saved.py").write_bytes(head + cell("return x").encode() + tail)
    assert [found["code"] for found in lint({}, *OLD)] == codes


def test_a_name_that_never_gets_a_first_value_is_not_hidden_behind_none(lint):
    left = lint(cell("for i in range(3): |     y = y * 2 if i else y + x | return y"), *OLD, "--fix")
    assert [(found["code"], found["fix"]) for found in left if found["code"] == "MS120"] == [("MS120", None)]
