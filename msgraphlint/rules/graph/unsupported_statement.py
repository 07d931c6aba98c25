"""MS102: a statement that the targeted release cannot parse."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.callees import Library
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import Kind
from msgraphlint.fixes import plan_annotation, plan_delete, plan_move_import
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_PLAIN = {
    nodes.Try: ("try", "`try`", "test for the bad case with `if`, or move the `try` out of compiled code"),
    nodes.ClassDef: ("class-definition", "a `class` statement", "define the class at module level"),
    nodes.Nonlocal: ("nonlocal", "`nonlocal`", "return the new value from the inner function"),
    nodes.Yield: ("yield", "`yield`", "collect the values in a list and return it"),
    nodes.YieldFrom: ("yield", "`yield from`", "collect the values in a list and return it"),
    nodes.Match: ("match", "`match`", "use `if` and `elif`"),
    nodes.AsyncFunctionDef: ("async-def", "`async def`", "move it out of compiled code"),
}


@rule("MS102", on=_PLAIN)
def check(node: nodes.NodeNG, code: Context) -> Iterator[Finding]:
    yield from refused(code, node, *_PLAIN[type(node)], parsed=True)


@rule("MS102", on=[nodes.Import, nodes.ImportFrom])
def check_import(node: nodes.Import | nodes.ImportFrom, code: Context) -> Iterator[Finding]:
    fix = plan_move_import(node, code.source)
    yield from refused(code, node, "import", "`import`", "import at the top of the file", fix, parsed=True)


@rule("MS102", on=[nodes.Delete])
def check_delete(node: nodes.Delete, code: Context) -> Iterator[Finding]:
    items = [target for target in node.targets if isinstance(target, nodes.Subscript)]
    is_list = bool(items) and all(code.certain_kind(item.value) is Kind.LIST for item in items)
    fix = plan_delete(node, code.source, is_list=is_list, has_pop=code.target.supports("list-pop-statement"))
    fix = fix if not items or code.is_static(node) else None
    advice = "build the list without the item" if items else "assign None instead; the compiler frees memory itself"
    yield from refused(code, node, "del-item" if items else "del", "`del`", advice, fix, parsed=True)


@rule("MS102", on=[nodes.AnnAssign])
def check_annotation(node: nodes.AnnAssign, code: Context) -> Iterator[Finding]:
    what, fix = "an annotated assignment", plan_annotation(node, code.source)
    yield from refused(code, node, "annotated-assignment", what, "leave the annotation out", fix, parsed=True)


@rule("MS102", on=[nodes.With])
def check_with(node: nodes.With, code: Context) -> Iterator[Finding]:
    manager = node.items[0][0]
    instance = code.value_of(manager).ref(Instance)
    if instance and "jit_class" in instance.cls.roles:
        yield from refused(code, node, "with-jit-class", "`with`", "call the methods directly", parsed=True)
    elif (instance and not instance.cls.has_unknown_base) or _is_from_a_library(manager, code):
        advice = "enter the context outside compiled code; to stop gradients, use `ops.stop_gradient`"
        yield from refused(code, node, "with-plain-object", "`with` on an object that is no `jit_class`", advice)


def _is_from_a_library(manager: nodes.NodeNG, code: Context) -> bool:
    call = code.invocation_at(manager)
    library = call.callee.ref(Library) if call else None
    return library is not None and library.is_known and (library.package != "mindspore" or "no_grad" in library.last)
