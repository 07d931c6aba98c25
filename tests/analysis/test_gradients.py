"""Whether a root at 0 has a NaN gradient depends on what made the 0. Real MindSpore is the judge."""

import math

import pytest

from tests.analysis.folders import aiming_at, check, write
from tests.oracle import NEWEST, probe

PROGRAM = """\
from mindspore import Tensor, nn, ops


class Loss(nn.Cell):
    def construct(self, x):
        return ({}).sum()


def run():
    return ops.GradOperation()(Loss())(Tensor([[-1.0, 0.0, -2.0], [0.0, 0.0, 0.0]]))
"""
EXPRESSIONS = {
    "relu": "ops.sqrt(ops.relu(x))",
    "relu6": "ops.sqrt(ops.relu6(x))",
    "length_of_relu": "ops.sqrt((ops.relu(x) ** 2).sum(1))",
    "norm_of_relu": "ops.norm(ops.relu(x), dim=1)",
    "selected_log_of_relu": "ops.where(x > 0, ops.log(ops.relu(x)), x)",
    "maximum": "ops.sqrt(ops.maximum(x, 0.0))",
    "absolute_value": "ops.sqrt(x.abs())",
    "length": "ops.sqrt((x**2).sum(1))",
    "norm": "ops.norm(x, dim=1)",
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gradients")
    write(folder, {f"{name}.py": PROGRAM.format(expression) for name, expression in EXPRESSIONS.items()})
    findings = check(folder, *aiming_at(NEWEST))
    rows = probe(NEWEST, [folder / f"{name}.py" for name in EXPRESSIONS], batch=50)
    return {name: (findings[f"{name}.py"], row) for name, row in zip(EXPRESSIONS, rows, strict=True)}


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_a_gradient_is_reported_just_when_it_is_not_finite(name, outcomes):
    findings, row = outcomes[name]
    is_finite = all(map(math.isfinite, row["values"]["pynative"]["values"]))
    assert is_finite == ("relu" in name)
    assert bool(findings) != is_finite, findings
