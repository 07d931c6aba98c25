"""What is called outside the project: a library's name, and the operator that it stands for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from msgraphlint.syntax.imports import LIBRARIES


@dataclass(frozen=True)
class Library:
    """A module, class or function outside the project, by its dotted name. Builtins start with `builtins.`."""

    name: str

    @cached_property
    def package(self) -> str:
        return self.name.partition(".")[0]

    @cached_property
    def last(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_known(self) -> bool:
        """As opposed to a package that may be the user's own, installed and not at hand."""
        return self.package in LIBRARIES


@dataclass(frozen=True, eq=False)
class Operator:
    """What rules and models see of an operator. `libraries/declaring.py` says what each field means."""

    name: str
    model: str
    needs: str | None
    gives: tuple[float, float] | None
    reaches: tuple[float, ...]
    origin: str
    description: str
    everywhere: bool
    reduces: bool
