"""What the interpreter keeps while it follows the code that starts in one file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path as FilePath
from typing import Literal, NamedTuple

from astroid import nodes

from msgraphlint.domains.events import Activation
from msgraphlint.domains.objects import Class, Function, Instance, Namespace
from msgraphlint.domains.value import Value
from msgraphlint.syntax.imports import Importer
from msgraphlint.syntax.module import Module


class Feed(NamedTuple):
    """Something that a data pipeline will call."""

    role: Literal["source", "operation"]
    value: Value
    caller: Activation
    call: nodes.NodeNG


@dataclass(eq=False)
class Interpreter:
    importer: Importer
    # The file that the run starts from.
    home: Module
    graph_mode: bool
    # Other files' code is only followed where it is handed a value that is known to be bad.
    stays_home: bool = False
    activations: list[Activation] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    feeds: list[Feed] = field(default_factory=list)
    nested_functions: list[Function] = field(default_factory=list)
    nested_classes: list[Class] = field(default_factory=list)
    # Calls that were too deep to follow on the spot.
    postponed: list[Callable[[], object]] = field(default_factory=list)
    entered: set[nodes.NodeNG] = field(default_factory=set)
    visits: Counter[Hashable] = field(default_factory=Counter)
    running: list[nodes.FunctionDef | nodes.Lambda] = field(default_factory=list)
    # The module and class names that are being worked out, by the number of running calls.
    chains: dict[int, list[Callable[[], None]]] = field(default_factory=dict)
    cell_results: dict[Hashable, Value] = field(default_factory=dict)
    # The code being followed builds its Cells and calls them itself, and never puts them in training mode.
    never_trains: bool = False
    _namespaces: dict[FilePath, Namespace] = field(default_factory=dict)

    def namespace_of(self, module: Module) -> Namespace:
        path = module.path
        if path not in self._namespaces:
            self._namespaces[path] = Namespace(path.parent if path.stem == "__init__" else path.with_suffix(""), module)
        return self._namespaces[path]

    def namespace_at(self, stem: FilePath) -> Namespace:
        path = self.importer.file_of(stem)
        if path in self._namespaces:
            return self._namespaces[path]
        module = self.importer.load(path) if path else None
        return self.namespace_of(module) if module else Namespace(stem, None)
