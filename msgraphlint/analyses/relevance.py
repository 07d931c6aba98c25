"""Searches of the text that tell, before any tree is built, which code no rule can have anything to say about."""

from __future__ import annotations

import re
from enum import Flag, auto
from functools import cache

from astroid import nodes

from msgraphlint.libraries.operators import producer_spellings, risky_spellings
from msgraphlint.syntax.imports import LIBRARIES
from msgraphlint.syntax.module import Module

_MODEL = ("construct", "Cell", "bprop", "jit", "ms_function", "ms_class", ".register(", "grad(", "GradOperation")
_PIPELINE = ("GeneratorDataset", ".map(", ".filter(", "per_batch_map")
_STEP_NUMBER = ("cur_step_num", "cur_epoch_num")
# What they make is bad often enough to be followed into a function of another file.
_STRONG_PRODUCERS = frozenset({"softmax", "sigmoid", "randint", "randrange"})
# These are everywhere, and only produce a 0 together with a mask, a square, a union or each other.
_FOLDS = frozenset({"sum", "mean", "max", "min", "amax", "amin", "reducesum", "reducemean", "reducemax"})
_FOLDED_TO_ZERO = re.compile(
    r"\*\* ?2|square|abs\(|mask|union|inter|min\(\)|\.a?min\(|(?:[^<>=!] = |sum\(|return )[^\n]*(?:[<>]|[=!]=)"
)
_COMPILES = re.compile(r"jit\b|ms_function|def construct|\.grad\(|value_and_grad|GradOperation|= grad\(")
_DERIVED_CLASS = re.compile(r"class \w+\((?!object\)|\))")
_RISKY_SYMBOL = re.compile(r"(?://?|%|\*\*) ?=? ?(?:[a-z_(]|-|0?\.\d)")
# A prefix or a suffix that is reduced, a trimmed end, or a bound or an index one past a length.
_COUNTED = re.compile(
    r"(?:mean|max|min|std|sum)\([\w.]+\[[^\]]*(?::-?[a-z_]\w*|1:)\]|(?::-?[a-z_]\w*|1:)\]\.(?:mean|a?max|a?min|std|sum|arg)"
    r"|(?:len\([\w.]+\)|shape\[\d\]) ?\+ ?1\)|randint\(0, ?len\([\w.]+\)\)"
    r"|:-[a-z_]\w*\]|while \w+ <= len\(|for (\w+) in (?:reversed\()?range\(len\([\w.]+\)\)(?s:.*?)\[\1 ?\+ ?1\]"
)
_TRIMMED = re.compile(r":-([a-zA-Z_]\w*)[],]")
_QUOTED_OR_COMMENT = re.compile(r'"""(?s:.*?)"""|"[^"\n]*"(?: ?%)?|\'[^\'\n]*\'(?: ?%)?|#.*')
# Written backwards, so that the search can skip from one parenthesis to the next.
_CALLED_NAME_REVERSED = re.compile(r"\((\w+)")
_FROM_IMPORT = re.compile(r"from ([\w.]+) import (\([^)]*|.*)")


class Sign(Flag):
    RISK = auto()
    PRODUCER = auto()
    COUNTING = auto()
    STEP_NUMBER = auto()
    # Takes a tensor into NumPy and names an axis.
    AXES = auto()
    # Builds a pipeline, applies `jit` or `grad`, or defines a Cell.
    SETS_UP = auto()

    @property
    def is_risky(self) -> bool:
        return bool(self & Sign.COUNTING) or (Sign.RISK | Sign.PRODUCER) in self


@cache
def _spellings() -> tuple[frozenset[str], frozenset[str]]:
    return frozenset({*risky_spellings(), "divmod"}), frozenset(producer_spellings()) - {"abs"}


def called_names(text: str) -> list[str]:
    return " ".join(_CALLED_NAME_REVERSED.findall(text[::-1]))[::-1].split()


class Survey:
    """The signs that parts of one file show."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._own: dict[nodes.NodeNG, tuple[Sign, list[str]]] = {}
        self._originals: dict[str, str] = {}
        self._from_project: set[str] = set()
        for package, names in _FROM_IMPORT.findall(module.source.text):
            self._originals.update((alias, name) for name, alias in re.findall(r"(\w+) as (\w+)", names))
            if package.partition(".")[0] not in LIBRARIES:
                self._from_project.update(re.findall(r"\w+", names))

    @property
    def is_relevant(self) -> bool:
        text = self._module.source.text
        if any(word in text for word in (*_MODEL, *_PIPELINE, *_STEP_NUMBER, "Callback)")):
            return True
        # Its base, in another file, may be a Cell that calls the methods here.
        return bool(self._from_project and _DERIVED_CLASS.search(text)) or self.of_text(text)[0].is_risky

    def of_text(self, text: str) -> tuple[Sign, list[str]]:
        """The signs, and the names that the text calls."""
        code = _QUOTED_OR_COMMENT.sub("''", text)
        called = called_names(code)
        originals = " ".join(self._originals.get(name, name) for name in called)
        spellings = set(originals.lower().replace("_", "").split())
        risky, producers = _spellings()
        code_lower, signs = code.lower(), Sign(0)
        hands_on = spellings & _STRONG_PRODUCERS and not self._from_project.isdisjoint(called)
        if hands_on or spellings & risky or _RISKY_SYMBOL.search(code_lower):
            signs |= Sign.RISK
        if spellings & producers or "float16" in code or (spellings & _FOLDS and _FOLDED_TO_ZERO.search(code_lower)):
            signs |= Sign.PRODUCER
        if spellings & {"range", "enumerate", "randint", "len"} and _COUNTED.search(code_lower):
            signs |= Sign.COUNTING
        if ":-" in code and any(re.search(rf"\b{name}(?:: int)? ?= ?0[,)]", code) for name in _TRIMMED.findall(code)):
            signs |= Sign.COUNTING
        if "asnumpy" in spellings and "axis" in code:
            signs |= Sign.AXES
        if any(word in code for word in _STEP_NUMBER):
            signs |= Sign.STEP_NUMBER
        if (
            any(word in code for word in _PIPELINE)
            or "GeneratorDataset" in originals
            or _COMPILES.search(f"{code} {originals}")
        ):
            signs |= Sign.SETS_UP
        return signs, called

    def _of_node(self, node: nodes.NodeNG) -> tuple[Sign, list[str]]:
        if node not in self._own:
            self._own[node] = self.of_text(self._module.text_of(node))
        return self._own[node]

    def of_class(self, cls: nodes.ClassDef) -> Sign:
        return self._of_node(cls)[0]

    def calls(self, function: nodes.FunctionDef) -> list[str]:
        return self._of_node(function)[1]

    def of_function(self, function: nodes.FunctionDef, siblings: dict[str, list[nodes.NodeNG]] | None = None) -> Sign:
        """With the half of a risk that a helper of this file, or the constructor among the `siblings`, supplies."""
        signs, called = self._of_node(function)
        if signs & (Sign.RISK | Sign.PRODUCER) and not signs.is_risky:
            for name in {*called, "__init__"}:
                for helper in (siblings or {}).get(name) or self._module.bindings.get(name) or []:
                    half = self._of_node(helper)[0] if isinstance(helper, nodes.FunctionDef) else Sign(0)
                    signs |= Sign(0) if half.is_risky else half & (Sign.RISK | Sign.PRODUCER)
        return signs
