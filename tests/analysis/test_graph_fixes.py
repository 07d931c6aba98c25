"""What `--fix` makes of the graph cases, and what real releases make of that."""

import json
import shutil
from functools import cache

import pytest

from tests.analysis.folders import aiming_at, check, contents
from tests.analysis.labelled import CASES, blinded, cases_in, lay_out
from tests.oracle import NEWEST, REQUIRED, probe, python_for

each_target = pytest.mark.parametrize("target", [*REQUIRED, NEWEST, f"{NEWEST}-strict"])

# The originals are known to fail in graph mode, and each failure would cost the probe a process.
EAGER_ONLY = """

def run(eager_run=run):
    from mindspore import context
    return eager_run() if context.get_context("mode") == context.PYNATIVE_MODE else None
"""


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    """For a target: the folder, the cases that `--fix` changed by their name in it, and the findings that are left."""

    @cache
    def fix_for(target):
        folder = tmp_path_factory.mktemp("fixed")
        # The programs that a fix must not harm are tried on every target.
        named = lay_out([*(case for case in cases_in("graph") if case.target == target), *cases_in("fixes")], folder)
        left, texts = check(folder, *aiming_at(target), "--fix"), contents(folder)
        return folder, {name: case for name, case in named.items() if texts[name] != blinded(case.path)}, left

    return fix_for


def close(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        values = pytest.approx(other["values"], rel=1e-4, abs=1e-5, nan_ok=True)
        return one["shape"] == other["shape"] and one["values"] == values
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(close, one, other))
    return one == other


def fault_of_fix(case, old, new, findings):
    if old["pynative"] == "runs" and not close(old["values"]["pynative"], new["values"]["pynative"]):
        return f"the eager result changed: {new['pynative']}"
    is_reported = (case.faulty or case.path.parent.name == "fixes") and any(
        found["category"] == "graph" for found in findings
    )
    return None if new["verdict"] == "ok" or is_reported else f"{new['verdict']} unreported: {new['graph']}"


@each_target
def test_safe_fixes_keep_the_eager_result_and_compile_or_stay_reported(target, fixed, tmp_path):
    version, _, level = target.partition("-")
    python_for(version)
    folder, changed, left = fixed(target)
    for name, case in changed.items():
        (tmp_path / name).write_text(blinded(case.path) + EAGER_ONLY, encoding="utf-8")
    rows = probe(version, [side / name for side in (tmp_path, folder) for name in changed], level or None, batch=50)
    before, after = rows[: len(changed)], rows[len(changed) :]

    faults = {
        case.path.name: fault_of_fix(case, old, new, left[name])
        for (name, case), old, new in zip(changed.items(), before, after, strict=True)
    }
    assert {name: fault for name, fault in faults.items() if fault} == {}
    failing = sum(case.faulty for case in cases_in("graph") if case.target == target)
    repaired = sum(case.faulty and new["verdict"] == "ok" for case, new in zip(changed.values(), after, strict=True))
    assert repaired >= failing / 4


@each_target
def test_a_second_fix_changes_nothing(target, fixed, tmp_path):
    folder, changed, left = fixed(target)
    assert changed
    for name in changed:
        shutil.copy(folder / name, tmp_path)
    once = contents(tmp_path)
    left_again = check(tmp_path, *aiming_at(target), "--fix")
    assert contents(tmp_path) == once
    assert [left_again[name] for name in changed] == [left[name] for name in changed]


def test_unsafe_fixes_for_all_releases_converge(tmp_path):
    for name in ("graph", "numeric", "shape", "core", "reports"):
        shutil.copytree(CASES / name, tmp_path / name)
    flags = ("--mode=graph", "--mindspore-version=>=1.7", "--fix", "--unsafe-fixes")
    original = contents(tmp_path)
    check(tmp_path, *flags)
    once = contents(tmp_path)
    changed = [name for name in once if once[name] != original[name]]
    assert {name.partition("/")[0] for name in changed} == {"graph", "numeric", "shape", "core", "reports"}
    for name in changed:
        compile(once[name], name, "exec")
    check(tmp_path, *flags, *changed)
    assert contents(tmp_path) == once


@pytest.fixture
def prefix_sums(tmp_path):
    path = tmp_path / "src" / "net.py"
    path.parent.mkdir()
    path.write_text(blinded(CASES / "core" / "prefix_sums_comprehension.py"), encoding="utf-8")
    return path


def test_without_settings_the_comprehension_becomes_a_loop_and_the_empty_slice_stays_reported(run, prefix_sums):
    done = run("--fix", "src/")
    assert done.returncode == 1
    assert "MS301" in done.stdout
    loop = "sums = []\n        for i in range(steps + 1):\n            sums.append(memory[:, :i].sum(2))\n"
    assert loop in prefix_sums.read_text("utf-8")
    assert [found["code"] for found in json.loads(run("--output-format=json", "src/").stdout)] == ["MS301"]


def test_without_settings_unsafe_fixes_make_the_prefix_sums_run_on_1_7(run, prefix_sums):
    assert run("--fix", "--unsafe-fixes", "src/").returncode == 0
    [row] = probe("1.7.0", [prefix_sums])
    assert row["verdict"] == "ok", row
    assert row["values"]["graph"][0]["shape"] == [3, 1, 4]
