"""A check for NaN repairs nothing. Replacing the bad value, or avoiding it, does."""

import pytest

from tests.analysis.marked import Projects
from tests.analysis.test_real_code import cell, plain

SHARE = "share = x.sum() / (x > 0).sum()"
NOTICED = {
    "raise": "if np.isnan(share):\n    raise ValueError\nreturn share",
    "assert": "assert np.isfinite(share).all()\nreturn share",
    "log": "if math.isnan(share) or math.isinf(share):\n    print('bad')\nreturn share",
    "stop": "if share != share:\n    return None\nreturn share",
    "skip": "total = 0\nif not np.isnan(share):\n    total += share\nreturn total",
    "scaled": "if np.isfinite(share):\n    share = share * 2\nreturn share",
    "flag": "return share, np.isnan(share)",
    "limit": "if share > 1e9:\n    raise OverflowError\nreturn share",
    "other_value_replaced": "return share, np.where(np.isnan(share), 0, x)",
}
REPLACED = {
    "where": "return np.where(np.isnan(share), 0, share)",
    "where_unequal": "return np.where(share != share, 0, share)",
    "where_later": "y = np.abs(share * 2 + 1) * 3\nreturn np.where(np.isfinite(y), y, 0)",
    "nan_to_num": "return np.nan_to_num(share * 2)",
    "masked_assignment": "y = share * x\ny[~np.isfinite(y)] = 0\nreturn y",
    "selection": "y = share * x\nreturn y[np.isfinite(y)]",
    "assignment": "if np.isnan(share):\n    share = 0.0\nreturn share",
    "conditional": "return 0.0 if math.isnan(share) else share",
    "early_return": "if np.isnan(share):\n    return 0.0\nreturn share",
}
CHECKED_FIRST = {
    "zero_is_finite": plain("n = (x > 0).sum()\nassert np.isfinite(n)\nreturn x.sum() / n  # MS403"),
    "zero_is_no_nan": plain("p = np.tanh(x)\nif np.isnan(p).sum() > 0:\n    return x\nreturn np.log(p)  # MS401"),
    "zero_equals_itself": cell("p = ops.softmax(x)\nassert (p == p).all()\nreturn ops.log(p)  # MS401"),
    "empty_slice": plain(
        "for i in range(len(x)):\n    if np.isnan(x).any():\n        continue\n    print(x[:i].mean())  # MS301"
    ),
    "norm_that_is_watched": cell("n = ops.norm(x - 1)  # MS411\nreturn n, n > 100").replace("Net", "Loss"),
}
AVOIDED = {
    "overflow": plain("e = np.exp(x)\nif np.isinf(e).any():\n    return x\nreturn e / (1 + e)"),
    "zero_or_nan": plain("n = (x > 0).sum()\nif np.isnan(n) or n == 0:\n    return 0\nreturn x.sum() / n"),
}
FOUND = {name: plain(f"{SHARE}  # MS403\n{rest}") for name, rest in NOTICED.items()} | CHECKED_FIRST
QUIET = {name: plain(f"{SHARE}\n{rest}") for name, rest in REPLACED.items()} | AVOIDED


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    return Projects(tmp_path_factory.mktemp("guards"), FOUND | QUIET, "--mode=pynative")


@pytest.mark.parametrize("name", FOUND)
def test_noticing_a_bad_value_is_no_guard(projects, name):
    assert projects.reported(name) == projects.marked(name) != []


@pytest.mark.parametrize("name", QUIET)
def test_replacing_or_avoiding_it_is(projects, name):
    assert projects.reported(name) == []
