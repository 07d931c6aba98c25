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

    @cached_property
    def is_cell_class(self) -> bool:
        parts = self.name.split(".")
        is_layer = parts[0] == "mindspore" and "nn" in parts and self.last.lstrip("_")[:1].isupper()
        return is_layer and "metrics" not in parts and self.last not in ("Metric", "Accuracy", "EvaluationBase")


@dataclass(frozen=True)
class Operator:
    """The head of the table says what each field means."""

    name: str
    model: str
    parameters: tuple[tuple[str, ...], ...]
    options: tuple[tuple[str, ...], ...]
    needs: str | None
    gives: tuple[float, float] | None
    reaches: tuple[float, ...]
    origin: str
    description: str
    everywhere: bool
    reduces: bool
    method: bool

    @cached_property
    def required(self) -> set[str]:
        return {"x", "y", "condition"} & {names[0] for names in self.parameters}
