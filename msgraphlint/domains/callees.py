"""What is called outside the project: a library's name, and the operator that it stands for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar
from weakref import WeakValueDictionary

from msgraphlint.syntax.imports import LIBRARIES


class Library:
    """A module, class or function outside the project, by its dotted name. Builtins start with `builtins.`.

    There is one object for each name, so that comparing and hashing cost nothing.
    """

    __slots__ = ("__weakref__", "last", "name", "package")
    _made: ClassVar[WeakValueDictionary[str, Library]] = WeakValueDictionary()
    name: str
    package: str
    last: str

    def __new__(cls, name: str) -> Library:
        if (library := cls._made.get(name)) is None:
            library = cls._made[name] = super().__new__(cls)
            library.name, library.package, library.last = name, name.partition(".")[0], name.rpartition(".")[2]
        return library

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
