"""Whole families of calls and operators, each in every form that we can think of. Most forms do not even run.

A name such as `tensor.expand(int, int)` stands for several expressions, and the first that runs is its probe.
"""

from __future__ import annotations

import builtins
import gzip
from collections.abc import Iterator
from itertools import product

from msgraphlint.libraries.signatures import definitions
from msgraphlint.releases import RELEASES
from scripts.constructs import ROOT

# What the expressions can read. In a probe the tensors are arguments, and the others are local variables.
TENSORS = {
    "cube": "Tensor(np.arange(1, 9, dtype=np.float32).reshape(2, 2, 2) / 9)",
    "square": "Tensor(np.array([[0.7, 0.2], [0.2, 0.9]], np.float32))",
    "row": "Tensor(np.array([0.25, 0.5], np.float32))",
    "one": "Tensor(np.array(0.5, np.float32))",
    "counts": "Tensor(np.array([1, 0], np.int32))",
    "flags": "Tensor(np.array([True, False]))",
}
LOCALS = {
    "whole": "2",
    "real": "1.5",
    "truth": "True",
    "nothing": "None",
    "text": "'a b'",
    "pair": "(1, 2)",
    "numbers": "[1, 2]",
    "table": "{'a': 1, 'b': 2}",
}
HELPER = "def helper(value):\n    return value"

_RECEIVERS = ("cube", "square", "row", "counts", "flags", "one")
# For a Tensor method: the kinds of the arguments, and values to try.
_POSITIONAL = {
    "": [""],
    "int": ["1", "0", "8"],
    "float": ["0.5"],
    "dtype": ["ms.float16"],
    "tuple": ["(2, 2, 2)", "(0, 2, 1)", "(0, 1)"],
    "list": ["[2, 2, 2]", "[0, 2, 1]", "[0, 1]"],
    "tensor": ["@", "counts", "flags"],
    "int, int": ["1, 2", "2, 2", "0, 1", "1, 0"],
    "int, int, int": ["2, 2, 2", "0, 2, 1", "0, 0, 1", "0, 1, 1"],
    "int, bool": ["1, True"],
    "int, tensor": ["0, counts"],
    "tuple, int": ["(1, 1), 0"],
    "list, int": ["[1, 1], 0"],
    "tuple, tuple": ["(1,), (0,)"],
    "float, float": ["0.25, 0.5"],
    "tensor, int": ["counts, 0"],
    "tensor, float": ["flags, 0.5"],
    "tensor, tensor": ["@, @", "flags, @"],
    "int, tensor, tensor": ["0, counts, @"],
}
# As PyTorch and NumPy call them. The keywords of the measured signatures are added to these.
_KEYWORDS = {
    **{f"{axis}=int": [f"{axis}=1"] for axis in ("axis", "dim")},
    **{f"{axis}=tuple": [f"{axis}=(0, 1)"] for axis in ("axis", "dim")},
    **{f"int, {axis}=int": [f"1, {axis}=1"] for axis in ("axis", "dim")},
    **{f"int, {keep}=bool": [f"1, {keep}=True"] for keep in ("keepdim", "keepdims", "keep_dims")},
    "axis=int, keepdims=bool": ["axis=1, keepdims=True"],
    "dim=int, keepdim=bool": ["dim=1, keepdim=True"],
    "dtype=dtype": ["dtype=ms.float16"],
    "min=float": ["min=0.25"],
    "max=float": ["max=0.5"],
}
_BY_KEYWORD = ("int", "tuple", "tensor", "dtype", "int, int", "float, float", "tensor, float", "tensor, tensor")
_OPERANDS = {
    "int": ["whole"],
    "float": ["real"],
    "bool": ["truth"],
    "none": ["nothing"],
    "str": ["text", "'a'", "'b'"],
    "tuple": ["pair"],
    "list": ["numbers"],
    "dict": ["table"],
    "tensor": ["row", "counts", "flags", "one"],
}
_ARGUMENTS = _OPERANDS | {"int": ["whole", "1"], "function": ["helper"]}
_USUAL_PAIRS = ("(int, int)", "(int, tensor)", "(str, int)", "(str, str)", "(str, none)", "(str, tensor)")
_BINARY = ("+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "<<", ">>")
_COMPARING = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_UNARY = ("-", "+", "~", "not ")
# These read, write or end the process, or are about the interpreter and not about values.
_LEFT_OUT = {
    *("breakpoint", "compile", "copyright", "credits", "eval", "exec", "exit", "globals", "help", "input", "license"),
    *("locals", "open", "print", "quit", "vars", "aiter", "anext", "classmethod", "staticmethod", "property", "super"),
    # Two draws can agree by chance, and then pass for a result that repeats.
    "random_categorical",
    # It is meant for Parameters, where it compiles.
    "value",
}

Forms = Iterator[tuple[str, list[str]]]


def every_form() -> dict[str, list[str]]:
    return dict((*_tensor_members(), *_builtins(), *_container_methods(), *_operators()))


def _tensor_members() -> Forms:
    names = gzip.decompress((ROOT / "rules/signatures/names.tsv.gz").read_bytes()).decode().splitlines()
    for name in (line.partition("\t")[0] for line in names if line.startswith("mindspore.Tensor.")):
        member = name.removeprefix("mindspore.Tensor.")
        if member.startswith("_") or "." in member or member in _LEFT_OUT:
            continue
        known = [definition for definition, _ in definitions(name, RELEASES)]
        if all(definition.kind == "value" for definition in known):
            yield f"tensor.{member}", [f"{receiver}.{member}" for receiver in _RECEIVERS]
            continue
        forms = _POSITIONAL | _KEYWORDS
        for signature in (signature for definition in known for signature in definition.signatures):
            forms |= _by_keyword(signature.by_position)
        for form, tries in forms.items():
            calls = [f"{x}.{member}({given.replace('@', x)})" for x in _RECEIVERS for given in tries]
            yield f"tensor.{member}({form})", calls


def _by_keyword(parameters: tuple[str, ...]) -> dict[str, list[str]]:
    """The forms with one argument or two, each given by its keyword. Keywords stand in alphabetical order."""
    forms = {}
    for form, tries in _POSITIONAL.items():
        kinds = form.split(", ")
        if form in _BY_KEYWORD and len(kinds) <= len(parameters):
            named = sorted(f"{name}={kind}" for name, kind in zip(parameters, kinds, strict=False))
            values = ([given] if len(kinds) == 1 else given.split(", ") for given in tries)
            forms[", ".join(named)] = [", ".join(map("{}={}".format, parameters, each)) for each in values]
    return forms


def _calls(name: str, callee: str, most: int) -> Forms:
    for count in range(most + 1):
        for kinds in product(_ARGUMENTS, repeat=count):
            choices = product(*(_ARGUMENTS[kind] for kind in kinds))
            yield f"{name}({', '.join(kinds)})", [f"{callee}({', '.join(choice)})" for choice in choices]


def _builtins() -> Forms:
    for name in dir(builtins):
        if name.islower() and not name.startswith("_") and name not in _LEFT_OUT:
            yield from _calls(f"builtin.{name}", name, 2 if name in ("divmod", "max", "min", "pow", "round") else 1)


def _container_methods() -> Forms:
    for kind in (list, tuple, dict, str):
        for name in (name for name in dir(kind) if not name.startswith("_")):
            forms = _calls(f"{kind.__name__}.{name}", f"{_OPERANDS[kind.__name__][0]}.{name}", 2)
            # True equals the element 1 in Python alone, which would say nothing of a list of Booleans.
            forms = (form for form in forms if "bool" not in form[0])
            # With two arguments, only what is usual: `get`, `insert`, `replace` and their kin.
            yield from (form for form in forms if "," not in form[0] or form[0].endswith(_USUAL_PAIRS))


def _operators() -> Forms:
    for symbol, left, right in product((*_BINARY, *_COMPARING), _OPERANDS, _OPERANDS):
        choices = product(_OPERANDS[left], _OPERANDS[right])
        yield f"operator.{left} {symbol} {right}", [f"{one} {symbol} {other}" for one, other in choices]
    for symbol, kind in product(_UNARY, _OPERANDS):
        yield f"operator.{symbol}{kind}", [f"{symbol}{operand}" for operand in _OPERANDS[kind]]
