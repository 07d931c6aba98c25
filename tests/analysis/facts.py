"""Programs that state what must be inferred: `# -> fact` ends an assignment, a `return` or an expression."""

import re
from textwrap import dedent

from msgraphlint.analyses.entry_points import explore
from msgraphlint.domains.objects import Class, Container, Instance, LibraryObject
from msgraphlint.domains.value import ARRAY_KINDS, Kind
from msgraphlint.interpreter import Interpreter
from msgraphlint.options import Options
from msgraphlint.releases import Target
from msgraphlint.syntax.imports import Importer
from msgraphlint.syntax.workspace import Workspace
from tests.analysis.marked import HEADER

OPTIONS = Options(Target.parse("2.10"))
_STATED = re.compile(r"  # -> (.*)")


def described(value):
    if value.is_constant:
        return repr(value.constant)
    if value.kind in ARRAY_KINDS:
        lengths = value.shape.lengths if value.shape else None
        shape = lengths is not None and ", ".join("?" if one.constant is None else str(one.constant) for one in lengths)
        return f"{value.dtype or value.kind.name.lower()}{'' if shape is False else f'[{shape}]'}"
    if value.items is not None:
        return f"({', '.join(map(described, value.items))})"
    return " | ".join(_referent(referent, value.kind) for referent in value.refs) or "?"


def _referent(referent, kind):
    match referent:
        case Container(items=[*items], keys=[*keys]) if kind is Kind.DICT:
            return "{" + ", ".join(f"{described(k)}: {described(v)}" for k, v in zip(keys, items, strict=True)) + "}"
        case Container(items=[*items]):
            return f"[{', '.join(map(described, items))}]"
        case Instance() | LibraryObject():
            name = referent.cls.name.rpartition(".")[2]
            return f"{name}({', '.join(map(described, referent.arguments.values))})"
        case Class():
            return referent.name
    return "?"


def activations_of(path, workspace=None):
    workspace = workspace or Workspace()
    return explore(Interpreter(Importer(workspace), workspace.module(path), OPTIONS))


def stated_and_inferred(folder, program):
    """By the text of each line. Calls that give different facts there are listed in order, with `;` between them."""
    text = HEADER + dedent(program)
    (folder / "net.py").write_text(text, encoding="utf-8")
    lines = text.splitlines()
    stated = {number: found[1] for number, line in enumerate(lines, 1) if (found := _STATED.search(line))}
    inferred = {number: {} for number in stated}
    for activation in activations_of(folder / "net.py"):
        for node, value in activation.facts.items() if activation.module.path.name == "net.py" else ():
            if value and node.lineno in stated and node.parent.is_statement and node.parent.value is node:
                inferred[node.lineno][described(value)] = None
    code = {number: f"{number}: {_STATED.sub('', lines[number - 1]).strip()}" for number in stated}
    return {code[n]: stated[n] for n in stated}, {code[n]: "; ".join(inferred[n]) for n in stated}
