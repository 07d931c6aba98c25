"""A cell that IPython accepts is accepted, and the same Python is seen in it."""

import ast
import random
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from msgraphlint.source import parse, source_from_cells

PYTHON = [
    *("seen = 1", "seen: int = a % b", "seen = (a\n% b\n!= c)", "seen = a \\\n% b", "seen = f(a=1)  # why?", "..."),
    *("seen = '''\n%d\n!\n>>> a\n'''", "seen = {'?': '= !'}", "seen = a != b", "seen %= 2", "seen = await f()"),
    *("time = seen = 1", "env [0] = seen = 1", "run (1)", "cp -= 1", "ls if a else b", "# note", "", "  "),
]
MAGICS = [
    *("%matplotlib inline", "%time f(", "%%time?", "%", "!echo it's (open", "!!ls", "!pip install a \\\n  b", "!'''"),
    *("a = !ls", "a=!ls", "d['k'] = !ls", "d[f(a=1)] = %pwd", "a: list = !ls", "a, *b = !ls", "变量 = !ls"),
    *("(a,\n b) = %time f()", "a = \\\n  !ls", "if a: b = !ls", "a = 1 if b else 2; c = 3", "a = !echo (\\\n b"),
    *(
        "a?",
        "a.b??",
        "?a",
        "??",
        "*a*?",
        "a[0].b?",
        "a[-1]?",
        "x = a?",
        "f(1,\n 2).a?",
        "%time?",
        "if a: b?",
    ),
    *("/f a b", ",f a b", ";f a b", "pip install a==1", "rm *.ckpt", "cd ..", "ls -l ~", "cat 'a", "run a.py --b=1"),
]
MISTAKES = ["a b", "f(", "a = )", "if a:", "else:", "a = '", "a = $b", "f(a)?", "f(!ls)", "a += !ls", "improt os"]
HEADS = ["%%time\n", "%%capture out\n", "%%timeit -n 1\n", "%%bash\n", "\n", "\u3000\n"]


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("ipython"))
    yield InteractiveShell.instance(ipython_dir=folder, config=Config(HistoryManager={"enabled": False}))
    InteractiveShell.clear_instance()


def tree_of_ipython(shell, cell):
    """None if IPython refuses the cell. Nothing is run."""
    try:
        tree = ast.parse(shell.transform_cell(cell))
    except SyntaxError:
        return None
    # A cell magic that is not on the first line becomes a line magic, which then does not exist.
    if any(isinstance(node, ast.Constant) and node.value == "%bash" for node in ast.walk(tree)):
        return None
    match tree.body:
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [name, _, body]))] if name.value != "bash":
            return tree_of_ipython(shell, body.value)
    return tree


def source_of(*cells):
    return source_from_cells(Path("lesson.ipynb"), dict(enumerate(cells, 1)))


def count_seen(tree):
    return sum(isinstance(node, ast.Name) and node.id == "seen" for node in ast.walk(tree))


def before_lines(text, first, others):
    return first + others.join(text.splitlines(keepends=True))


def random_cell(chance):
    statements = chance.choices(PYTHON * 3 + MAGICS * 2 + MISTAKES, k=chance.randint(1, 3))
    if chance.random() < 0.3:
        statements[-1] = "for i in a:\n" + before_lines(statements[-1], "    ", "    ")
    cell = "\n".join(statements) + chance.choice(["", "\n"])
    for _ in range(chance.randint(0, 3)):
        margins = chance.choice([("  ", "  "), ("\t", "\t"), *[(chance.choice(HEADS), "")] * 3])
        cell = before_lines(cell, *margins)
    prompts = [("", "")] * 6 + [(">>> ", "... "), (">>> ", ">>> "), (" >>> ", " "), ("In [1]: ", "   ...: ")]
    return before_lines(cell, *chance.choice(prompts))


@pytest.mark.parametrize("cell", PYTHON + MAGICS + MISTAKES)
def test_a_statement_is_accepted_exactly_if_ipython_accepts_it(shell, cell):
    refused = tree_of_ipython(shell, cell) is None

    assert bool(source_of(cell).cell_problems) == refused == (cell in MISTAKES)


def test_any_cell_that_ipython_accepts_shows_the_same_python(shell):
    chance = random.Random(1)
    trees = {cell: tree_of_ipython(shell, cell) for cell in (random_cell(chance) for _ in range(3000))}
    accepted = {cell: tree for cell, tree in trees.items() if tree}

    for cell, tree in accepted.items():
        source = source_of(cell)
        assert not source.cell_problems, cell
        # More, where a magic's open bracket makes IPython take the next lines for part of an `a?`.
        assert count_seen(parse(source)) >= count_seen(tree), cell
    assert len(accepted) > 1000


def test_every_magic_that_needs_no_percent_sign_is_known(shell):
    names = {*shell.magics_manager.magics["line"], *shell.magics_manager.lazy_magics}
    cells = [f"{name} a b" for name in sorted(names) if shell.find_line_magic(name)]

    assert len(cells) > 80
    assert [cell for cell in cells if source_of(cell).cell_problems] == []


def test_a_magic_that_the_notebook_loads_needs_no_percent_sign():
    assert not source_of("%load_ext tensorboard", "tensorboard --logdir logs").cell_problems
    assert source_of("tensorboard --logdir logs").cell_problems


def test_help_inside_an_open_call_is_accepted():
    # IPython takes this up to Python 3.11.
    assert not source_of("ops.log(x?").cell_problems
