"""Reads rules/constructs/*.toml, and makes a program for probe.py out of each entry."""

from __future__ import annotations

import hashlib
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import indent

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).resolve().parent.parent

HEADER = """\
import collections, copy, dataclasses, enum, functools, itertools, logging, math, os, random, time, warnings

import mindspore as ms
import numpy as np
from mindspore import Parameter, Tensor, nn, ops
from mindspore.ops import constexpr

jit = getattr(ms, "jit", None) or ms.ms_function
jit_class = getattr(ms, "jit_class", None) or ms.ms_class"""
INPUT = "x = Tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], ms.float32)"


@dataclass(frozen=True)
class Construct:
    name: str
    summary: str
    # The probe is a file of tests/cases/graph ...
    case: str = ""
    # ... or the body of `Net.construct`, with whatever else it needs.
    body: str = ""
    arguments: str = "x"
    init: str = ""
    members: str = ""
    prelude: str = ""
    run: str = "return Net()(x)"
    encoding: str = "utf-8"
    # What the manual of a release that cannot be installed says: the releases for "ok" and for "fails".
    documented: dict[str, list[str]] = field(default_factory=dict)

    @property
    def program(self) -> str:
        if self.case:
            return (ROOT / "tests/cases/graph" / f"{self.case}.py").read_text(encoding="utf-8")
        init = _block("def __init__(self)", "super().__init__()", self.init)
        net = _block(
            "class Net(nn.Cell)", init, self.members, _block(f"def construct(self, {self.arguments})", self.body)
        )
        parts = (HEADER, self.prelude.strip(), net, _block("def run()", INPUT, self.run))
        # `<<` puts a line at the left margin.
        return re.sub("(?m)^ *<<", "", "\n\n\n".join(filter(None, parts))) + "\n"

    @property
    def digest(self) -> str:
        """Tells whether a row of the table was measured on today's program."""
        return hashlib.sha256(self.program.encode()).hexdigest()[:8]

    @property
    def unrelated(self) -> list[str]:
        """The releases on which the program fails for another cause, as its `# unrelated:` comment lists them."""
        return " ".join(re.findall(r"^# unrelated: ([^(\n]*)", self.program, re.MULTILINE)).split()

    def write(self, folder: Path) -> Path:
        path = folder / f"{self.name}.py"
        path.write_bytes(self.program.encode(self.encoding))
        return path


def _block(head: str, *parts: str) -> str:
    return f"{head}:\n" + indent("\n".join(part.strip() for part in parts if part), "    ")


def load_constructs() -> dict[str, Construct]:
    """Every construct by name, family after family."""
    constructs: dict[str, Construct] = {}
    for path in sorted((ROOT / "rules/constructs").glob("*.toml")):
        for name, fields in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if name in constructs:
                raise ValueError(f"{path.name}: {name} is defined in another file too")
            constructs[name] = Construct(name, **fields)
    return constructs
