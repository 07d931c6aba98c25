"""Each numeric and shape fix, on real releases in graph mode: finite on the witness, unchanged on ordinary input."""

import math
from functools import cache
from textwrap import indent
from typing import NamedTuple

import numpy as np
import pytest

from tests.analysis.folders import aiming_at, check, contents, write
from tests.oracle import NEWEST, REQUIRED, probe, python_for

RELEASES = [*REQUIRED, NEWEST]
ORDINARY = np.array([[0.5, 1.0, 2.0], [1.5, 0.25, 0.75]])
SPREAD = [[-200.0, 0.0, 200.0], [200.0, 0.0, -200.0]]
NEGATIVE = [[-1.0, -2.0, -3.0], [-1.0, -2.0, -3.0]]
ZEROS = [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]

MODEL = """\
import mindspore as ms
from mindspore import Tensor, nn, ops


class Net(nn.Cell):
    def construct(self, x):
{body}


def run():
    net = Net()
    inputs = [Tensor({witness}, ms.float32), Tensor({ordinary}, ms.float32)]
    return [{call}(x) for x in inputs]
"""

DRAWS = """\
import random

import mindspore.dataset as ds
import numpy as np


def scale(x):
    divisor = {draw}
    return x / np.float32(divisor)


def run():
    random.seed(1)
    rows = ds.NumpySlicesDataset({{"x": np.full(60, 6, np.float32)}}, shuffle=False).map(scale, "x")
    return [scale(np.float32(6)) for _ in range(rows.get_dataset_size())]
"""


class Program(NamedTuple):
    code: str
    body: str
    witness: list = SPREAD
    # The first tested release that runs the original, and for which the fix is offered.
    since: str = "1.7.0"
    tolerance: float = 1e-4
    call: str = "net"
    # A corrected slice means to change the result, so it is compared with this and not with the original.
    expected: object = None

    @property
    def text(self):
        fields = {"witness": self.witness, "ordinary": ORDINARY.tolist(), "call": self.call}
        return MODEL.format(body=indent(self.body, " " * 8), **fields)


PROGRAMS = {
    "log_of_softmax": Program("MS401", "return ops.log(ops.Softmax()(x))"),
    "log_of_softmax_on_axis_0": Program("MS401", "p = ops.Softmax(0)(x)\nreturn ops.Log()(p)"),
    "log_of_softmax_function": Program("MS401", "return -ops.log(ops.softmax(x * 2, axis=0)) ** 2", since="2.0.0"),
    "log_of_sigmoid": Program("MS401", "return ops.log(ops.Sigmoid()(x - 1)) ** 2"),
    "log_of_sigmoid_as_methods": Program("MS401", "return x.sigmoid().log().mean()", since="2.0.0"),
    "log_of_one_minus_sigmoid": Program("MS401", "p = ops.Sigmoid()(x)\nreturn 2 - ops.log(1 - p)"),
    "softplus": Program("MS406", "return ops.log(1 + ops.exp(x))"),
    "softplus_with_one_last": Program("MS406", "return ops.log(ops.exp(-x) + 1)"),
    "softplus_by_log1p": Program("MS406", "return ops.Log1p()(ops.exp(x))", since="2.0.0"),
    "logsumexp": Program("MS406", "return ops.log(ops.exp(x).sum(1))", since="2.0.0"),
    "logsumexp_keeping_the_axis": Program("MS406", "return ops.log(ops.exp(x).sum(0, keepdims=True))", since="2.0.0"),
    "softmax": Program("MS406", "e = ops.exp(x)\nreturn e / e.sum(0, keepdims=True)"),
    "epsilon_lost_in_float16": Program(
        "MS407", "p = ops.Sigmoid()(x).astype(ms.float16)\nreturn ops.log(p + 1e-8)", tolerance=5e-3
    ),
    "epsilon_lost_beside_one": Program("MS407", "p = ops.Sigmoid()(x)\nreturn ops.log(1 + 1e-10 - p)"),
    "epsilon_lost_in_a_clip": Program(
        "MS407", "p = ops.clip_by_value(ops.Sigmoid()(x), 1e-10, 1 - 1e-10)\nreturn ops.log(1 - p)", since="2.0.0"
    ),
    "epsilon_after_division": Program("MS408", "w = ops.ReLU()(x)\nreturn w / w.sum() + 1e-6", NEGATIVE),
    "epsilon_after_log": Program("MS408", "return ops.log(ops.ReLU()(x)) + 1e-6", NEGATIVE),
    "epsilon_after_log_method": Program("MS408", "return ops.ReLU()(x).log() + 1e-6", NEGATIVE, since="2.0.0"),
    "epsilon_after_root": Program(
        "MS411", "return ops.sqrt((x * x).sum()) + 1e-6", ZEROS, call="ops.GradOperation()(net)"
    ),
    "prefix": Program(
        "MS301",
        "means = []\nfor i in range(x.shape[1]):\n    means.append(x[:, :i].mean())\nreturn means",
        expected=[ORDINARY[:, :end].mean() for end in (1, 2, 3)],
    ),
    "suffix": Program(
        "MS301",
        "means = []\nfor i in range(x.shape[1]):\n    means.append(x[:, i + 1 :].mean())\nreturn means",
        expected=[ORDINARY[:, start:].mean() for start in (0, 1, 2)],
    ),
    "trim": Program(
        "MS301",
        "means = []\nfor k in range(3):\n    means.append(x[:, :-k].mean())\nreturn means",
        expected=[ORDINARY.mean(), ORDINARY[:, :-1].mean(), ORDINARY[:, :-2].mean()],
    ),
    "random_tensor": Program(
        "MS402", "return (x / ops.randint(0, 2, (50, 2, 3)).astype(ms.float32)).mean(0)", ORDINARY.tolist(), "2.0.0",
        expected=ORDINARY.ravel().tolist(),
    ),
}  # fmt: skip

# Each draws 0, 1, 2 or 3.
PYTHON_DRAWS = ["np.random.randint(0, 4)", "np.random.randint(4)", "random.randint(0, 3)", "random.randrange(4)"]


def offered_on(version):
    return [name for name, program in PROGRAMS.items() if RELEASES.index(program.since) <= RELEASES.index(version)]


def numbers(result):
    return result["values"] if isinstance(result, dict) else [number for part in result for number in numbers(part)]


class Outcome(NamedTuple):
    findings: list
    findings_after: list
    original: dict
    fixed: dict


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    @cache
    def outcomes_on(version):
        python_for(version)
        texts = {f"{name}.py": PROGRAMS[name].text for name in offered_on(version)}
        texts |= {f"draw_{number}.py": DRAWS.format(draw=draw) for number, draw in enumerate(PYTHON_DRAWS)}
        before, after = tmp_path_factory.mktemp("before"), tmp_path_factory.mktemp("after")
        write(before, texts)
        write(after, texts)
        found, left = check(before, *aiming_at(version)), check(after, *aiming_at(version), "--fix", "--unsafe-fixes")
        rows = iter(probe(version, [side / name for name in texts for side in (before, after)], batch=50))
        return {name[:-3]: Outcome(found[name], left[name], next(rows), next(rows)) for name in texts}

    return outcomes_on


@pytest.mark.parametrize(("version", "name"), [(version, name) for version in RELEASES for name in offered_on(version)])
def test_fix_is_finite_on_the_witness_and_keeps_ordinary_results(version, name, outcomes):
    program, outcome = PROGRAMS[name], outcomes(version)[name]
    # A release may also lack the Tensor method that the fix replaces.
    findings = [found for found in outcome.findings if found["code"] != "MS123"]
    assert [(found["code"], found["fix"] and found["fix"]["safe"]) for found in findings] == [(program.code, False)]
    assert outcome.findings_after == []
    assert outcome.fixed["verdict"] == "ok", outcome.fixed
    on_witness, on_ordinary = outcome.fixed["values"]["graph"]
    assert all(map(math.isfinite, numbers(on_witness)))

    expected = program.expected
    if expected is None:
        original = outcome.original["values"]["pynative"][1]
        assert on_ordinary["shape"] == original["shape"]
        expected = numbers(original)
    assert numbers(on_ordinary) == pytest.approx(expected, abs=program.tolerance)


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_witness_breaks_the_original(name, outcomes):
    """On the newest release only: older kernels hide some NaN."""
    on_witness, _ = outcomes(NEWEST)[name].original["values"]["pynative"]
    assert not all(map(math.isfinite, numbers(on_witness)))


@pytest.mark.parametrize("version", RELEASES)
@pytest.mark.parametrize("number", range(len(PYTHON_DRAWS)), ids=PYTHON_DRAWS)
def test_a_range_that_starts_at_one_loses_only_the_zero(version, number, outcomes):
    outcome = outcomes(version)[f"draw_{number}"]
    assert [(found["code"], found["fix"]["safe"]) for found in outcome.findings] == [("MS402", False)]
    assert outcome.findings_after == []
    assert set(numbers(outcome.original["values"]["graph"])) == {math.inf, 6, 3, 2}
    assert set(numbers(outcome.fixed["values"]["graph"])) == {6, 3, 2}


def test_logsumexp_is_not_written_for_a_release_that_lacks_it(tmp_path):
    texts = {"net.py": PROGRAMS["logsumexp"].text}
    write(tmp_path, texts)
    findings = check(tmp_path, "--mindspore-version=>=1.7", "--fix", "--unsafe-fixes")
    assert [(found["code"], found["fix"]) for found in findings["net.py"]] == [("MS406", None)]
    assert contents(tmp_path) == texts


def test_no_number_changes_without_unsafe_fixes(tmp_path):
    texts = {f"{name}.py": program.text for name, program in PROGRAMS.items()}
    write(tmp_path, texts)
    assert check(tmp_path, *aiming_at(NEWEST), "--fix").keys() == texts.keys()
    assert contents(tmp_path) == texts
