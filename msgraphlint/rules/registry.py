"""How a rule is declared, and how all of them are found."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from msgraphlint import rules
from msgraphlint.rules.context import Context, Finding

_Check = TypeVar("_Check", bound=Callable[[Any, Context], Iterable[Finding]])


@dataclass(frozen=True)
class Rule:
    code: str
    check: Callable[[Any, Context], Iterable[Finding]]
    compiled_only: bool


_RULES: dict[type | str, list[Rule]] = {}


def rule(code: str, *, on: Iterable[type | str], compiled_only: bool = False) -> Callable[[_Check], _Check]:
    """Run the check on each astroid node or event of these types, or each Operation of these operators.

    The rule's name is in the name of its page, `rules/CODE-name.md`.
    """

    def register(check: _Check) -> _Check:
        for subject in on:
            _RULES.setdefault(subject, []).append(Rule(code, check, compiled_only))
        return check

    return register


@cache
def all_rules() -> dict[type | str, list[Rule]]:
    for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        importlib.import_module(module.name)
    return _RULES


@cache
def rules_for(compiled: bool) -> dict[type | str, list[Rule]]:
    return {on: [one for one in found if compiled or not one.compiled_only] for on, found in all_rules().items()}
