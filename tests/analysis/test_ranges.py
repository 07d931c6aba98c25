"""Ranges are sound: what NumPy computes for a random program lies inside the ranges that the interpreter gave it."""

import random
import re
from collections import Counter
from contextlib import suppress
from textwrap import indent

import numpy as np
import pytest
from astroid import nodes

from msgraphlint.analyses.entry_points import explore
from msgraphlint.interpreter import Interpreter
from msgraphlint.options import Options
from msgraphlint.syntax.imports import Importer
from msgraphlint.syntax.workspace import Workspace

DTYPES = ["float16", "float32", "float64"]
PROGRAMS, STEPS, INPUTS = 120, 10, 40
# float16 holds them all, so NumPy 1 does not widen an array to fit one.
CONSTANTS = [0, 0, 1, 1, 2, 3, -1, -2, 0.5, -0.5, 0.1, 0.3, 1e-3, 1e-8, 1e-10, 1e-30, 1 - 1e-10, 10.0, 100.0, 6e4, -1e4]
EXPONENTS = [2, 3, 4, -1, -2, 0.5, -0.5, 1.5, 0, 1]
TESTS = ["<", "<=", ">", ">=", "==", "!="]

# IEEE 754 rounds these correctly, so their bounds must hold exactly.
EXACT = [
    "{a} + {b}", "{a} - {b}", "{a} * {b}", "{a} / {b}", "{a} * {a}", "-{a}",
    "{a} + {c}", "{c} - {a}", "{a} * {c}", "{a} / {c}", "{c} / {a}",
    "np.abs({a})", "np.square({a})", "np.sqrt({a})", "np.reciprocal({a})", "np.floor({a})", "np.sign({a})",
    "np.clip({a}, {low}, {high})", "np.clip({a}, {low}, {high})", "np.clip({a}, {low}, None)",
    "np.maximum({a}, {c})", "np.maximum({a}, {b})", "np.minimum({a}, {c})", "np.minimum({a}, {b})",
    "np.where({a} {test} {c}, {a}, {b})", "np.where({a} {test} {c}, {b}, {a})", "np.where({a} {test} {b}, {a}, {b})",
    "{a}.astype(np.{dtype})", "({a} {test} {c}).astype(np.{dtype})",
    "{a} - {a}.max(-1, keepdims=True)", "{a}.min(-1, keepdims=True)",
]  # fmt: skip
APPROXIMATE = [
    "{a} ** {exponent}", "np.exp({a})", "np.log({a})", "np.log1p({a})", "np.tanh({a})", "np.cos({a})",
    "special.expit({a})", "special.softmax({a}, axis=-1)",
    "{a}.sum(-1, keepdims=True)", "np.mean({a}, axis=-1, keepdims=True)",
]  # fmt: skip
ULPS = 4
BRANCHES = [
    "if {a} {test} {c}:\n    {new} = {a}\nelse:\n    {new} = {b}",
    "if {a} {test} {b}:\n    {new} = {b}\nelse:\n    {new} = {a}",
    "if {a} > {low} and {a} <= {high}:\n    {new} = {a}\nelse:\n    {new} = -{a}",
    "if {a} < {low} or not {a} < {high}:\n    {new} = {b}\nelse:\n    {new} = {a}",
    "if {a} {test} {c}:\n    return\n{new} = {a}",
    "{new} = {a} if {a} {test} {c} else {b}",
]

PROGRAM = """\
import numpy as np
from scipy import special


def transform(x, y):
{body}


def build(dataset):
    return dataset.map(transform)
"""


def random_program(rng, dtype, branches):
    """One input is unbounded and the other bounded. Each step leans to the latest values, so that chains form."""
    low, high = sorted(rng.sample(CONSTANTS, 2))
    steps = [f"v0 = np.array(x, np.{dtype})", f"v1 = np.clip(np.array(y, np.{dtype}), {low}, {high})"]
    while (count := len(steps)) < STEPS:
        a, b = (f"v{max(rng.randrange(count), rng.randrange(count))}" for _ in range(2))
        low, high = sorted(rng.sample(CONSTANTS, 2))
        template = "{new} = " + rng.choice(EXACT + APPROXIMATE)
        if branches and rng.random() < 0.3:
            template = rng.choice(BRANCHES)
        elif template.partition(" = ")[2] in APPROXIMATE:
            template += "  # approximate"
        choices = {"test": rng.choice(TESTS), "dtype": rng.choice(DTYPES), "exponent": rng.choice(EXPONENTS)}
        steps.append(template.format(new=f"v{count}", a=a, b=b, c=rng.choice(CONSTANTS), low=low, high=high, **choices))
    return PROGRAM.format(body=indent("\n".join(steps), "    "))


def extremes(dtype):
    """The ends of the dtype, the points where functions saturate, and each constant with its neighbours."""
    info = np.finfo(dtype)
    marks = [*CONSTANTS, info.max, info.tiny, info.smallest_subnormal, info.eps, np.inf, 11, 17, 88, 104, 709.5, 745]
    exact = np.array([*marks, *(-mark for mark in marks)], dtype)
    return np.concatenate([exact, exact, *(np.nextafter(exact, np.array(end, dtype)) for end in (-np.inf, np.inf))])


def ranges_by_line(path):
    workspace = Workspace()
    activations = explore(Interpreter(Importer(workspace), workspace.module(path), Options()))
    [facts] = [one.facts for one in activations if one.function and one.function.node.name == "transform"]
    return {node.lineno: facts[node.value].range for node in facts if isinstance(node, nodes.Assign)}


class LeftTheNumbers(Exception):
    """Ranges say nothing of NaN, nor of the sign of a quotient by zero, nor of what is computed from them."""


class Watched:
    """The program, with each assigned value compared with its range."""

    def __init__(self, text, ranges):
        self.lines, self.ranges = text.splitlines(), ranges
        self.escapes, self.tally, self.met_pole = {}, Counter(), False
        watched = (
            re.sub(r"(v\d+) = ([^#]*)", rf"\1 = watch({number}, \2)", line) for number, line in enumerate(self.lines, 1)
        )
        namespace = {"watch": self.watch}
        exec("\n".join(watched), namespace)
        self.transform = namespace["transform"]

    def run(self, x, y):
        with suppress(LeftTheNumbers), np.errstate(divide="call", call=lambda *_: setattr(self, "met_pole", True)):
            self.transform(x, y)

    def watch(self, line, array):
        values, bounds = array.tolist(), self.ranges[line]
        divided_by_zero, self.met_pole = self.met_pole and "log" not in self.lines[line - 1], False
        if divided_by_zero or any(value != value for value in values):
            raise LeftTheNumbers
        self.tally["bounded" if bounds.low > -np.inf or bounds.high < np.inf else "unbounded"] += 1
        if all(map(bounds.contains, values)):
            return array
        low, high = ends = np.array(bounds[:2], array.dtype)
        for _ in range(ULPS):
            ends = np.nextafter(ends, np.array([-np.inf, np.inf], array.dtype))
        if self.lines[line - 1].endswith("approximate") and ends[0] <= array.min() and array.max() <= ends[1]:
            # Later steps could magnify the last digits, which is no fault of their ranges.
            return np.clip(array, low, high)
        self.escapes.setdefault(line, f"{self.lines[line - 1].strip()} gave {array.dtype} {values}, outside {bounds}")
        raise LeftTheNumbers


@pytest.mark.parametrize("branches", [False, True], ids=["arrays", "branches"])
@pytest.mark.parametrize("dtype", DTYPES)
@np.errstate(all="ignore")
def test_computed_values_lie_inside_their_ranges(dtype, branches, tmp_path):
    rng, draws = random.Random(f"{dtype} {branches}"), np.random.default_rng(1)
    pool = np.concatenate([extremes(dtype), draws.normal(0, 3, 150).astype(dtype)])
    failures, tally = [], Counter()
    for _ in range(PROGRAMS):
        text = random_program(rng, dtype, branches)
        (tmp_path / "pipeline.py").write_text(text, encoding="utf-8")
        program = Watched(text, ranges_by_line(tmp_path / "pipeline.py"))
        # Only an array of one element can stand in an `if`.
        for x, y in draws.choice(pool, (INPUTS, 2, 1 if branches else 3)):
            program.run(x, y)
        failures += [f"line {line}: {escape}\n{text}" for line, escape in program.escapes.items()]
        tally += program.tally
    assert not failures, f"{len(failures)} escapes\n" + "\n".join(failures[:3])
    # An interpreter that knew nothing would be sound too.
    assert tally["bounded"] > max(tally["unbounded"], PROGRAMS * INPUTS * 2)
