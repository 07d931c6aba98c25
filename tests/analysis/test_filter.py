"""The code that is passed over holds no finding: entering all of it gives the same result."""

import pytest

from msgraphlint.linter import analyse
from msgraphlint.options import Options
from msgraphlint.syntax.workspace import Workspace
from tests.analysis.labelled import CASES
from tests.analysis.marked import Projects
from tests.analysis.test_real_code import plain

SHARES = "import numpy as np\ndef shares(x):\n    return np.tanh(x)\ndef count(x):\n    return np.sum(x > 0)\n"
FOUND = {
    "producer_two_helpers_away": """
        def first(x):
            return np.std(x)
        def second(x):
            return first(x)
        def third(x):
            return x / second(x)  # MS403
    """,
    "divisor_in_capitals": plain("return x /X.std()  # MS403", "x, X"),
    "operator_under_another_name": "from numpy import log as f, tanh as g\ndef h(x):\n    return f(g(x))  # MS401\n",
    "bound_with_a_name": plain("end = len(x) + 1\nfor i in range(end):\n    print(x[i])  # MS302"),
    "counter_without_any_library": "def rates(n):\n    return [1 / i for i in range(n)]  # MS403\n",
    "axis_at_module_level": "import numpy as np\nnp.zeros((2, 3)).sum(axis=2)  # MS304\n",
    "closure": plain("spread = x.std()\ndef scale(y):\n    return y / spread  # MS403\nreturn scale"),
    "log_of_another_file": {
        "parts.py": SHARES,
        "use.py": "import math\nimport parts\ndef f(x):\n    return math.log(parts.shares(x))  # MS401\n",
    },
    "divisor_of_another_file": {
        "parts.py": SHARES,
        "use.py": "from parts import count\ndef f(x):\n    return x / count(x)  # MS403\n",
    },
    "transform_handed_to_another_file": {
        "parts.py": "def apply(rows, transform):\n    return rows.map(operations=transform)\n",
        "use.py": "from parts import apply\ndef pick(x):\n    return x[x > 0].max()  # MS305\napply(rows, pick)\n",
    },
}


def findings_in(paths, options):
    workspace = Workspace()
    return {path: analyse(path, workspace, options).diagnostics for path in paths}


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    return Projects(tmp_path_factory.mktemp("plain"), FOUND, "--mode=graph")


@pytest.mark.parametrize("name", FOUND)
def test_plain_code_is_checked_however_it_is_written(projects, name):
    assert projects.reported(name) == projects.marked(name) != []


def test_entering_everything_finds_no_more(projects):
    paths = sorted([*CASES.rglob("*.py"), *CASES.rglob("*.ipynb"), *projects.folder.rglob("*.py")])
    filtered, exhaustive = (findings_in(paths, Options(is_exhaustive=switch)) for switch in (False, True))

    assert [path for path in paths if filtered[path] != exhaustive[path]] == []
    assert sum(map(bool, filtered.values())) > len(paths) / 3
