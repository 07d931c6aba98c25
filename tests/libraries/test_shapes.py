"""Shape and dtype functions agree with real MindSpore, on seeded random calls."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

from msgraphlint.analyses.entry_points import explore
from msgraphlint.interpreter import Interpreter
from msgraphlint.options import Options
from msgraphlint.releases import Target
from msgraphlint.syntax.imports import Importer
from msgraphlint.syntax.workspace import Workspace
from tests.analysis.marked import HEADER
from tests.oracle import each_release, python_for

CALLS_OF_EACH = 12


def calls(random):
    """One call of each kind."""
    pick, number = random.choice, random.randint
    shape = (number(1, 3), number(1, 4), number(7, 14), number(7, 14))

    def tensor(lengths, dtype="float32"):
        return f"ms.Tensor(np.ones({tuple(lengths)}), ms.{dtype})"

    def pair(most):
        return pick([number(1, most), (number(1, most), number(1, most))])

    def conv(mode, padding=0):
        settings = f"{pair(3)}, {pair(3)}, {mode!r}, {padding}, dilation={pair(2)}"
        return f"nn.Conv2d({shape[1]}, {number(1, 5)}, {settings})({x})"

    dtypes = ["float16", "float32", "int32"]
    x, any_x = tensor(shape), tensor(shape, pick(dtypes))
    other = [pick([1, length]) for length in shape[number(0, 3) :]]
    axis, axes, keep = number(-4, 3), tuple(random.sample(range(4), 2)), pick([True, False])
    window = f"{pair(3)}, {pair(3)}, {pick(['same', 'valid', 'SAME'])!r}"
    return {
        "conv same": conv("same"),
        "conv valid": conv("valid"),
        "conv pad": conv("pad", pick([number(0, 2), tuple(number(0, 2) for _ in range(4))])),
        "batch norm": f"nn.BatchNorm2d({shape[1]})({x})",
        "relu": f"{pick(['nn', 'ops'])}.ReLU()({x})",
        "max pool": f"{pick(['nn.MaxPool2d', 'ops.MaxPool'])}({window})({x})",
        "average pool": f"{pick(['nn.AvgPool2d', 'ops.AvgPool'])}({window})({x})",
        "pad": f"{pick(['nn', 'ops'])}.Pad({tuple((number(0, 2), number(0, 2)) for _ in shape)})({x})",
        "dense": f"nn.Dense({shape[3]}, {number(1, 5)}, activation={pick([None, 'relu'])!r})({x})",
        "flatten": pick([f"nn.Flatten()({x})", f"ops.Flatten()({x})", f"{x}.flatten()", f"{x}.ravel()"]),
        "mean": pick([f"ops.ReduceMean({keep})({x}, {pick([axis, axes])})", f"{x}.mean({axis}, {keep})"]),
        "sum": pick([f"ops.ReduceSum(keep_dims={keep})({x})", f"{x}.sum({axis}, keepdims={keep})"]),
        "max": f"ops.ReduceMax({keep})({any_x}, {axis})",
        "add": pick([f"{x} + {tensor(other, pick(dtypes[:2]))}", f"ops.Add()({tensor(other)}, {x})", f"{any_x} + 1"]),
        "compare": f"{x} > {tensor(other)}",
        "maximum": f"ops.Maximum()({tensor(other)}, {x})",
        "softmax": f"nn.Softmax({axis})({x})",
        "cast": f"{x}.astype(ms.{pick(dtypes)})",
        "reshape": pick(
            [f"{any_x}.reshape({shape[0]}, {shape[1]}, {shape[2] * shape[3]})", f"{x}.view({shape[::-1]})"]
        ),
        "transpose": f"ops.Transpose()({any_x}, {tuple(random.sample(range(4), 4))})",
        "swapaxes": f"{any_x}.swapaxes{axes}",
        "squeeze": pick([f"ops.Squeeze()({x})", f"{tensor([1, *shape])}.squeeze(0)"]),
        "expand_dims": f"ops.ExpandDims()({any_x}, {number(-5, 4)})",
        "zeros": pick([f"ops.Zeros()({shape}, ms.{pick(dtypes)})", f"ops.OnesLike()({any_x})"]),
    }


def inferred(expressions, version, folder):
    start = f"{HEADER}class Net(nn.Cell):\n    def construct(self):\n"
    path = folder / "net.py"
    path.write_text(start + "".join(f"        y = {each}\n" for each in expressions), encoding="utf-8")
    workspace = Workspace()
    activations = explore(Interpreter(Importer(workspace), workspace.module(path), Options(Target.parse(version))))
    construct = next(each for each in activations if each.function and each.function.node.name == "construct")
    for statement in construct.module.body_of(construct.function.node):
        value = construct.facts[statement.value]
        lengths = value.shape.lengths if value.shape else None
        yield [None if lengths is None else [length.constant for length in lengths], value.dtype]


@each_release
def test_shapes_and_dtypes_are_those_of_real_mindspore(version, tmp_path):
    random = Random(12)
    kinds, expressions = zip(*(call for _ in range(CALLS_OF_EACH) for call in calls(random).items()), strict=True)
    command = [python_for(version), Path(__file__).with_name("run_shapes.py")]
    done = subprocess.run(command, input=json.dumps(expressions), cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    real = json.loads(next(line for line in done.stdout.splitlines() if line.startswith("[[")))
    rows = zip(kinds, expressions, real, inferred(expressions, version, tmp_path), strict=True)
    ran = [row for row in rows if row[2]]
    assert [row[1:] for row in ran if row[2] != row[3]] == []
    counts = Counter(row[0] for row in ran)
    assert [kind for kind in dict.fromkeys(kinds) if counts[kind] < 3] == []
