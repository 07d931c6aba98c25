"""Stands in for the rules: offers planners every node that they take, and applies what they propose."""

import textwrap
from pathlib import Path

from astroid import nodes

from msgraphlint.diagnostic import Diagnostic, Fix, Severity
from msgraphlint.fixer import fix_source
from msgraphlint.fixes import edits_of
from msgraphlint.messages import render
from msgraphlint.source import Source
from msgraphlint.syntax.module import Module
from msgraphlint.syntax.trees import walk


def nodes_of(source):
    module = Module(source)
    for function in [node for node in walk(module.tree) if isinstance(node, nodes.FunctionDef)]:
        module.body_of(function)
    return list(walk(module.tree))


def on(kind, planner, *, starting="", **facts):
    """A step that gives a planner the nodes of one kind whose code starts with some text."""

    def step(node, source):
        if isinstance(node, kind) and source.segment(source.span(node)).startswith(starting):
            return planner(node, source, **facts)
        return None

    return step


def proposals(source, steps):
    return [(node, found) for node in nodes_of(source) for step in steps if (found := step(node, source))]


def rewrite_source(source, *steps, unsafe=False):
    """The source after the real fixer has applied the steps' proposals until none is left."""

    def check(current):
        for node, proposal in proposals(current, steps):
            fix = Fix(proposal.safe, render(proposal.message), edits_of(proposal, current))
            assert fix.edits, current.text
            yield Diagnostic(current.path, current.span(node), "MS101", "test", Severity.ERROR, "", fix=fix)

    fixed = fix_source(source, check, unsafe)
    assert not fixed.rejected, [found.fix for found in fixed.rejected]
    return fixed.source


def rewrite(text, *steps, unsafe=False):
    return rewrite_source(Source(Path("net.py"), text), *steps, unsafe=unsafe).text


def function(body):
    """A function around statements, in which ` | ` separates lines."""
    return "def f(x, xs):\n" + textwrap.indent(body.replace(" | ", "\n"), "    ") + "\n"


def outcome(text):
    """What `f` returns, with the values that it gave to `log`, in order."""
    events = []

    def log(value):
        events.append(repr(value))
        return value

    namespace = {"log": log}
    exec(compile(text, "net.py", "exec"), namespace)
    return repr(namespace["f"](2, [3, 1, 2])), events
