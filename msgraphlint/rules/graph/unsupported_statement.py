"""MS102: a statement that the targeted release cannot parse."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.callees import Library
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import Kind
from msgraphlint.fixes import plan_annotation, plan_delete, plan_move_import
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_PLAIN = {
    nodes.Try: ("try", Message("refused.keyword", keyword="try"), Message("help.if-instead-of-try")),
    nodes.ClassDef: ("class-definition", Message("refused.class-statement"), Message("help.class-at-module-level")),
    nodes.Nonlocal: ("nonlocal", Message("refused.keyword", keyword="nonlocal"), Message("help.return-from-inner")),
    nodes.Yield: ("yield", Message("refused.keyword", keyword="yield"), Message("help.collect-in-list")),
    nodes.YieldFrom: ("yield", Message("refused.keyword", keyword="yield from"), Message("help.collect-in-list")),
    nodes.Match: ("match", Message("refused.keyword", keyword="match"), Message("help.if-and-elif")),
    nodes.AsyncFunctionDef: ("async-def", Message("refused.keyword", keyword="async def"), Message("help.move-out")),
}


@rule("MS102", on=_PLAIN)
def check(node: nodes.NodeNG, code: Context) -> Iterator[Finding]:
    yield from refused(code, node, *_PLAIN[type(node)], parsed=True)


@rule("MS102", on=[nodes.Import, nodes.ImportFrom])
def check_import(node: nodes.Import | nodes.ImportFrom, code: Context) -> Iterator[Finding]:
    fix = plan_move_import(node, code.source)
    yield from refused(
        code,
        node,
        "import",
        Message("refused.keyword", keyword="import"),
        Message("help.import-at-top"),
        fix,
        parsed=True,
    )


@rule("MS102", on=[nodes.Delete])
def check_delete(node: nodes.Delete, code: Context) -> Iterator[Finding]:
    items = [target for target in node.targets if isinstance(target, nodes.Subscript)]
    is_list = bool(items) and all(code.certain_kind(item.value) is Kind.LIST for item in items)
    fix = plan_delete(node, code.source, is_list=is_list, has_pop=code.target.supports("list-pop-statement"))
    fix = fix if not items or code.is_static(node) else None
    advice = Message("help.list-without-item") if items else Message("help.assign-none")
    yield from refused(
        code, node, "del-item" if items else "del", Message("refused.keyword", keyword="del"), advice, fix, parsed=True
    )


@rule("MS102", on=[nodes.AnnAssign])
def check_annotation(node: nodes.AnnAssign, code: Context) -> Iterator[Finding]:
    what, fix = Message("refused.annotated-assignment"), plan_annotation(node, code.source)
    yield from refused(code, node, "annotated-assignment", what, Message("help.leave-annotation-out"), fix, parsed=True)


@rule("MS102", on=[nodes.With])
def check_with(node: nodes.With, code: Context) -> Iterator[Finding]:
    manager = node.items[0][0]
    instance = code.value_of(manager).ref(Instance)
    if instance and "jit_class" in instance.cls.roles:
        yield from refused(
            code,
            node,
            "with-jit-class",
            Message("refused.keyword", keyword="with"),
            Message("help.call-methods"),
            parsed=True,
        )
    elif (instance and not instance.cls.has_unknown_base) or _is_from_a_library(manager, code):
        advice = Message("help.context-outside")
        yield from refused(code, node, "with-plain-object", Message("refused.with-plain-object"), advice)


def _is_from_a_library(manager: nodes.NodeNG, code: Context) -> bool:
    call = code.invocation_at(manager)
    library = call.callee.ref(Library) if call else None
    return library is not None and library.is_known and (library.package != "mindspore" or "no_grad" in library.last)
