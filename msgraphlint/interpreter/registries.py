"""Dicts that a module fills as it is imported: by decorators, item assignments and calls such as `register(...)`."""

from __future__ import annotations

from astroid import nodes

from msgraphlint.domains.objects import Arguments, BoundMethod, Function, Instance
from msgraphlint.interpreter.entering import enter
from msgraphlint.interpreter.frame import Frame
from msgraphlint.interpreter.names import global_value
from msgraphlint.syntax.module import Module


def fill_registries(frame: Frame) -> bool:
    """Runs what registers things in the file that looks an entry up, and in the one being checked. False if it has."""
    interpreter = frame.interpreter
    modules = [module for module in dict.fromkeys((frame.module, interpreter.home)) if module not in interpreter.filled]
    interpreter.filled.update(modules)
    first = len(interpreter.activations)
    for module in modules:
        for statement in module.tree.body:
            _register(Frame.outside(interpreter, module), module, statement)
    # Whether this runs depends on who asks, so it must not give findings.
    del interpreter.activations[first:]
    return bool(modules)


def _register(frame: Frame, module: Module, statement: nodes.NodeNG) -> None:
    frame.builds = True
    match statement:
        case nodes.Assign(targets=[nodes.Subscript(value=nodes.Name())]):
            frame.run([statement])
        case nodes.Expr(value=nodes.Call(func=nodes.Attribute(expr=nodes.Name() as holder))):
            owner = frame.evaluate(holder).ref(Instance)
            if owner and not owner.cls.is_cell:
                frame.run([statement])
        case (
            nodes.FunctionDef(decorators=nodes.Decorators() as decorators)
            | nodes.ClassDef(decorators=nodes.Decorators() as decorators)
        ):
            defined = global_value(frame.interpreter, module, statement.name)
            for decorator in decorators.nodes if defined else ():
                callee = frame.evaluate(decorator)
                if defined and (method := callee.ref(BoundMethod)):
                    enter(frame, method.function, Arguments([method.receiver, defined]), decorator)
                elif defined and (function := callee.ref(Function)):
                    enter(frame, function, Arguments([defined]), decorator)
