"""Chooses where the interpreter starts in a file.

Code that builds and calls Cells comes first, because it supplies real arguments. Whatever it leaves unvisited is then
entered from outside, the outermost Cells first.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from astroid import nodes

from msgraphlint.analyses.confidence import is_kept_out_of_graphs, may_train
from msgraphlint.analyses.gradients import is_differentiated
from msgraphlint.analyses.pipelines import follow_feed
from msgraphlint.analyses.presumptions import presumed_of
from msgraphlint.analyses.relevance import Sign, Survey
from msgraphlint.domains.events import Activation, Defined, Zone
from msgraphlint.domains.objects import Arguments, Class, Function, Instance, related_to
from msgraphlint.domains.paths import Path
from msgraphlint.domains.value import referring_to
from msgraphlint.interpreter import Interpreter
from msgraphlint.interpreter.definitions import member, method_of
from msgraphlint.interpreter.entering import call_cell, enter, initialise
from msgraphlint.interpreter.frame import Frame
from msgraphlint.interpreter.names import global_value, value_bound_by
from msgraphlint.syntax.bindings import flattened

_Definition = TypeVar("_Definition", Class, Function)
_DEFINITIONS = (nodes.FunctionDef, nodes.ClassDef, nodes.Import, nodes.ImportFrom)
_COMPILED_ROLES = frozenset({"jit", "overload"})


def explore(interpreter: Interpreter) -> list[Activation]:
    """Every call that was followed from this file, in this file or in others."""
    module, options = interpreter.home, interpreter.options
    survey = Survey(module)
    if not survey.is_relevant:
        return []
    body = [node for node in module.tree.body if node.end_lineno not in options.skipped]
    interpreter.circumstances = _circumstances
    return _Explorer(interpreter, survey, body).run()


def _circumstances(caller: Activation, path: Path, arguments: Arguments) -> Hashable:
    is_trained = caller.zone is Zone.MODEL and is_differentiated(caller)
    return is_trained, is_kept_out_of_graphs(path), presumed_of(arguments, path, caller)


def _classes_among(statements: Iterable[nodes.NodeNG]) -> Iterator[nodes.ClassDef]:
    for node in statements:
        if isinstance(node, nodes.ClassDef):
            yield node
            yield from _classes_among(node.body)


class _Explorer:
    def __init__(self, interpreter: Interpreter, survey: Survey, body: list[nodes.NodeNG]) -> None:
        self._interpreter = interpreter
        self._survey = survey
        self._module = interpreter.home
        self._body = body
        statements = list(flattened(body))
        self._functions = [node for node in statements if isinstance(node, nodes.FunctionDef)]
        self._classes = [cls for node in _classes_among(statements) if (cls := self._defined_by(node, Class))]
        self._cell_names = {cls.name for cls in self._classes if cls.is_cell}
        self._seen_instances = 0
        self._instances_of: dict[Class, list[Instance]] = defaultdict(list)

    def run(self) -> list[Activation]:
        interpreter = self._interpreter
        interpreter.never_trains = not may_train(self._module.words)
        self._run_module()
        # A `jit` function is left until last, so that its callers can supply its arguments.
        for node in sorted(self._functions, key=lambda node: (bool(node.decorators), -(node.lineno or 0))):
            if self._is_scenario(node):
                self._enter_function(node)
        interpreter.never_trains = False
        self._drain()
        for cls in self._outermost_first():
            self._enter_class(cls)
            self._drain()
        for node in self._functions:
            is_risky = node not in interpreter.entered and self._survey.of_function(node).is_risky
            if is_risky or node.decorators:
                self._enter_function(node, only_if_compiled=not is_risky)
                self._drain()
        self._record_classes()
        return interpreter.activations

    def _record_classes(self) -> None:
        frame = self._outside()
        children: dict[Class, list[Class]] = defaultdict(list)
        for cls in {*self._classes, *related_to(self._classes, lambda cls: cls.parents)}:
            for parent in cls.parents:
                children[parent].append(cls)
        for cls in self._classes:
            frame.record(Defined(cls.node, frame.path, cls, children))
        self._interpreter.activations.append(frame.activation)

    def _is_scenario(self, function: nodes.FunctionDef) -> bool:
        builds_cell = not self._cell_names.isdisjoint(self._survey.calls(function))
        return builds_cell or Sign.SETS_UP in self._survey.of_function(function)

    def _defined_by(self, node: nodes.FunctionDef | nodes.ClassDef, wanted: type[_Definition]) -> _Definition | None:
        """What this very statement defines, although its name may be bound again, as it often is in a notebook."""
        value = (
            global_value(self._interpreter, self._module, node.name)
            if node.parent and node.parent.frame() is node.root()
            else None
        )
        known = (ref for ref in (value.refs if value else ()) if isinstance(ref, wanted) and ref.node is node)
        return next(known, None) or value_bound_by(self._outside(), [node], node.name).ref(wanted)

    def _outside(self, path: Path | None = None) -> Frame:
        frame = Frame.outside(self._interpreter, self._module)
        frame.path = path or frame.path
        return frame

    def _run_module(self) -> None:
        statements = [node for node in self._body if not isinstance(node, _DEFINITIONS)]
        signs, called = self._survey.of_text("".join(map(self._module.text_of, statements)))
        is_half = signs & Sign.PRODUCER and not self._module.bindings.keys().isdisjoint(called)
        if Sign.SETS_UP in signs or signs.is_risky or is_half or not self._cell_names.isdisjoint(called):
            frame = self._outside()
            self._interpreter.activations.append(frame.activation)
            frame.is_script = True
            frame.run(statements)
            self._enter_compiled_globals(frame)

    def _enter_compiled_globals(self, frame: Frame) -> None:
        """`step = jit(step)` compiles a function that nothing in this file need call."""
        functions = (value.ref(Function) for value in frame.variables.values())
        self._interpreter.nested_functions += [function for function in functions if function]

    def _enter_function(self, node: nodes.FunctionDef, only_if_compiled: bool = False) -> None:
        function = None if node in self._interpreter.entered else self._defined_by(node, Function)
        if function and (function.roles & _COMPILED_ROLES or not only_if_compiled):
            enter(self._outside(), function, Arguments(open=True), None, from_outside=True)

    def _outermost_first(self) -> Iterator[Class]:
        texts = {cls: self._module.text_of(cls.node).partition("\n")[2] for cls in self._classes}
        mentioned = {name for cls, text in texts.items() for name in set(re.findall(r"\w+", text)) - {cls.name}}
        inherited = set(related_to(self._classes, lambda cls: cls.parents))
        # Files usually define the parts before the whole.
        yield from sorted(
            self._classes, key=lambda cls: (cls in inherited, cls.name in mentioned, -(cls.node.lineno or 0))
        )

    def _drain(self) -> None:
        """Follow all that the code so far has set aside: pipelines, deep calls, closures, Cells that it only built."""
        interpreter = self._interpreter
        while True:
            if interpreter.postponed:
                interpreter.postponed.pop()()
            elif interpreter.feeds:
                follow_feed(interpreter, interpreter.feeds.pop(0))
            elif interpreter.nested_functions:
                self._enter_closure(interpreter.nested_functions.pop())
            elif interpreter.nested_classes:
                self._enter_class(interpreter.nested_classes.pop())
            elif self._seen_instances < len(interpreter.instances):
                self._seen_instances += 1
                self._enter_instance(interpreter.instances[self._seen_instances - 1])
            else:
                return

    def _enter_closure(self, function: Function) -> None:
        node = function.node
        is_new = function.module is self._module and node not in self._interpreter.entered
        compiles = function.roles & _COMPILED_ROLES and not any(
            activation.compiled and activation.function and activation.function.node is function.node
            for activation in self._interpreter.activations
        )
        if (
            compiles
            or (is_new and "differentiated" in function.roles)
            or (is_new and isinstance(node, nodes.FunctionDef) and self._survey.of_function(node).is_risky)
        ):
            enter(self._outside(), function, Arguments(open=True), None, from_outside=True)

    def _enter_instance(self, instance: Instance) -> None:
        cls = instance.cls
        for ancestor in cls.lineage:
            self._instances_of[ancestor].append(instance)
        if cls.is_cell and cls.module is self._module and not instance.called and not instance.dormant:
            path = Path(instance.path.runs, optional=instance.path.optional)
            call_cell(self._outside(path), instance, Arguments(open=True), None, from_outside=True)

    def _enter_class(self, cls: Class) -> None:
        if cls.module is not self._module:
            return
        interpreter = self._interpreter
        made = list(self._instances_of[cls])
        used = next((instance for instance in made if instance.initialised), None)
        instance = used or Instance(cls, Arguments(open=True), None, Path())
        if cls.is_cell:
            construct = method_of(interpreter, cls, "construct")
            if construct is None:
                initialise(self._outside(), instance)
            elif not made or (construct.node not in interpreter.entered and not all(one.dormant for one in made)):
                own = instance if instance.cls is cls else Instance(cls, Arguments(open=True), None, Path())
                interpreter.instances.append(own)
                call_cell(self._outside(), own, Arguments(open=True), None, from_outside=True)
        for node in cls.node.body:
            if isinstance(node, nodes.FunctionDef) and node not in interpreter.entered:
                self._enter_method(cls, instance, node)

    def _enter_method(self, cls: Class, instance: Instance, node: nodes.FunctionDef) -> None:
        if cls.is_cell and node.name == "construct":
            return
        signs = self._survey.of_function(node, cls.bindings)
        is_callback = any(base.last == "Callback" for base in cls.library_bases)
        is_public = not node.name.startswith("_") or node.name == "__call__"
        zone = None
        if (cls.is_cell and node.name == "bprop") or ("jit_class" in cls.roles and is_public):
            zone = Zone.MODEL
        elif is_callback and (signs & (Sign.STEP_NUMBER | Sign.AXES) or self._survey.of_class(cls.node).is_risky):
            zone = Zone.CALLBACK
        if not (zone or signs.is_risky or self._is_scenario(node)):
            return
        frame = self._outside()
        if node.name == "__init__":
            initialise(frame, instance)
        elif function := member(self._interpreter, cls, node.name).ref(Function):
            receiver = referring_to(cls if "classmethod" in function.roles else instance)
            given = [] if "staticmethod" in function.roles else [receiver]
            enter(frame, function, Arguments(given, open=True), None, zone, from_outside=True)
