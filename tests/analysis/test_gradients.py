"""Whether a root at 0 has a NaN gradient depends on what made the 0. Real MindSpore is the judge."""

import math

import pytest

from tests.analysis.folders import aiming_at, check, write
from tests.oracle import NEWEST, probe

PROGRAM = """\
import mindspore.numpy as mnp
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
    "gap_between_relus": "ops.norm(ops.relu(x + 3) - ops.relu(x * 1 + 3), dim=1)",
    "relu_times_a_gate": "ops.sqrt(ops.relu(x) * ops.sigmoid(x))",
    "maximum": "ops.sqrt(ops.maximum(x, 0.0))",
    "absolute_value": "ops.sqrt(x.abs())",
    "length": "ops.sqrt((x**2).sum(1))",
    "norm": "ops.norm(x, dim=1)",
    "numpy_norm": "mnp.norm(x, axis=1)",
    "lp_norm": "ops.LpNorm(1)(x)",
}


@pytest.mark.parametrize("version", ["2.0.0", NEWEST])
def test_a_gradient_is_reported_just_when_it_is_not_finite(version, tmp_path):
    write(tmp_path, {f"{name}.py": PROGRAM.format(expression) for name, expression in EXPRESSIONS.items()})
    findings = check(tmp_path, *aiming_at(version), "--select=MS4")
    rows = probe(version, [tmp_path / f"{name}.py" for name in EXPRESSIONS], batch=50)

    gradients = {name: row["values"]["pynative"]["values"] for name, row in zip(EXPRESSIONS, rows, strict=True)}
    broken = {name for name, gradient in gradients.items() if not all(map(math.isfinite, gradient))}
    assert {name for name in EXPRESSIONS if findings[f"{name}.py"]} == broken != set()
