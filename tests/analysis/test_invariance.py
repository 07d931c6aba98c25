"""An edit that changes nothing about a program's faults changes none of its findings."""

import ast
import builtins
import io
import tokenize
from collections import Counter

import pytest

from tests.analysis.folders import check, write
from tests.analysis.labelled import CASES
from tests.analysis.test_cases import FOLDERS

WORDS = "return break continue raise pynative graph mode jit grad train eval mask eps softmax isnan global self.x = 1"


def reformatted(source):
    return ast.unparse(ast.parse(source))


def commented(source):
    """The same comment at the end of every statement."""
    lines = reformatted(source).split("\n")
    for token in tokenize.generate_tokens(io.StringIO("\n".join(lines) + "\n").readline):
        if token.type == tokenize.NEWLINE:
            lines[token.start[0] - 1] += f"  # {WORDS}"
    return "\n".join(lines)


def renamed(source):
    """Classes and assigned variables keep their words, and gain others that merely contain telling ones."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    names = {
        n.id: f"{n.id}_returns_interval" for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    names |= {n.name: f"{n.name}RetrievalBeamformer" for n in nodes if isinstance(n, ast.ClassDef)}
    # What a class binds, such as `construct`, is looked up by others.
    for statement in (statement for n in nodes if isinstance(n, ast.ClassDef) for statement in n.body):
        for target in getattr(statement, "targets", ()):
            names.pop(getattr(target, "id", ""), None)
    # A name that is also spelt anywhere else than in a plain name stays as it is.
    for node in nodes:
        for _, value in () if isinstance(node, ast.Name | ast.ClassDef) else ast.iter_fields(node):
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, str):
                    names.pop(part, None)
    for node in nodes:
        if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.ClassDef):
            node.name = names.get(node.name, node.name)
    return ast.unparse(tree)


def with_temporaries(source):
    """The last argument of a loop's `range` gets a name first."""

    class Hoist(ast.NodeTransformer):
        def visit_For(self, loop):
            self.generic_visit(loop)
            call = loop.iter
            if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") == "range" and call.args):
                return loop
            name = f"bound_{loop.lineno}"
            first, call.args[-1] = (
                ast.parse(f"{name} = {ast.unparse(call.args[-1])}").body[0],
                ast.Name(name, ast.Load()),
            )
            return [first, loop]

    return ast.unparse(Hoist().visit(ast.parse(source)))


def with_nan_check(source):
    """`run` stops when its result is NaN, as a training loop does. That repairs nothing."""
    tree = ast.parse(source)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == "run" and isinstance(node.body[-1], ast.Return):
            node.body[-1:] = ast.parse(
                f"import numpy\noutcome = {ast.unparse(node.body[-1].value or ast.Constant(None))}\n"
                "if numpy.isnan(outcome).any():\n    raise ValueError('NaN')\nreturn outcome"
            ).body
    return ast.unparse(tree)


# `commented` reformats too.
EDITS = [commented, renamed, with_temporaries, with_nan_check]


def findings(folder, sources):
    """The codes and severities, by the name of the program."""
    files = {name: f"model_{number}.py" for number, name in enumerate(sources)}
    write(folder, {files[name]: source + "\n" for name, source in sources.items()})
    found = check(folder, "--mode=graph", "--mindspore-version=>=1.7")
    return {name: Counter((one["code"], one["severity"]) for one in found[file]) for name, file in files.items()}


@pytest.fixture(scope="module")
def programs():
    paths = (path for folder in FOLDERS for path in sorted((CASES / folder).glob("*.py")))
    return {str(path.relative_to(CASES)): path.read_text("utf-8") for path in paths}


@pytest.fixture(scope="module")
def before(programs, tmp_path_factory):
    return findings(tmp_path_factory.mktemp("unedited"), programs)


@pytest.mark.parametrize("edit", EDITS)
def test_the_findings_stay(edit, programs, before, tmp_path):
    edited = {name: text for name, source in programs.items() if (text := edit(source)) != reformatted(source)}
    after = findings(tmp_path, edited)

    assert {name: (before[name], found) for name, found in after.items() if found != before[name]} == {}
    assert any(after.values())
