"""How time and memory grow with the size of a file, the length of a function and the depth of calls.

Usage: python benchmarks/scaling.py
"""

from __future__ import annotations

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from msgraphlint.linter import analyse
from msgraphlint.options import Options
from msgraphlint.runner.units import tune_collector
from msgraphlint.syntax.workspace import Workspace

HEAD = "import math\nfrom mindspore import nn, ops\n"
CELL = """
class Block{n}(nn.Cell):
    def __init__(self, width, gain=2):
        super().__init__()
        self.dense{n} = nn.Dense(width, width)
        self.inner{n} = {inner}
        self.gain = gain

    def construct(self, x, mask):
        y = self.inner{n}(self.dense{n}(x), mask)
        if self.gain > 1:
            y = y * self.gain
        return ops.log(ops.softmax(y, -1)) / mask.sum()
"""
STEP = """        p{n} = ops.softmax(x * {n}, -1)
        k{n} = math.sqrt(self.width + {n})
        if p{n}.max() > 2:
            raise ValueError("too large")
        for i in range(x.shape[0]):
            x = x + x[:i].mean()
        x = x * k{n} + ops.log(p{n}) / x.std()
"""


def many_cells(count: int) -> str:
    cells = (CELL.format(n=n, inner=f"Block{n - 1}(width)" if n % 5 else "ops.Mul()") for n in range(count))
    return HEAD + "".join(cells)


def long_function(count: int) -> str:
    steps = "".join(STEP.format(n=n) for n in range(count))
    return f"{HEAD}class Net(nn.Cell):\n    def construct(self, x):\n{steps}        return x\n"


def deep_calls(count: int) -> str:
    helpers = "".join(f"def step{n}(x):\n    return step{n + 1}(x) + step{n + 1}(-x)\n" for n in range(count))
    last = f"def step{count}(x):\n    return ops.log(ops.softmax(x))\n"
    return f"{HEAD}{helpers}{last}class Net(nn.Cell):\n    def construct(self, x):\n        return step0(x)\n"


def measure(text: str, folder: Path) -> tuple[float, int]:
    """The least CPU time of three runs, and the peak of allocated memory."""
    path = folder / "net.py"
    path.write_text(text)
    times = []
    for _ in range(3):
        start = time.process_time()
        analyse(path, Workspace(), Options())
        times.append(time.process_time() - start)
    tracemalloc.start()
    analyse(path, Workspace(), Options())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def main() -> None:
    sys.setrecursionlimit(20_000)
    tune_collector()
    shapes: list[Callable[[int], str]] = [many_cells, long_function, deep_calls]
    with tempfile.TemporaryDirectory() as folder:
        for shape in shapes:
            (small_time, small_peak), (time_taken, peak) = (measure(shape(count), Path(folder)) for count in (50, 500))
            ratios = f"time x{time_taken / small_time:.1f}, memory x{peak / small_peak:.1f}"
            print(f"{shape.__name__:14} at ten times the size: {ratios} ({small_time:.2f} s to {time_taken:.2f} s)")


if __name__ == "__main__":
    main()
