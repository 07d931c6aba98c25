"""MS134: layers that `insert_child_to_cell` adds keep their bare Parameter names, which then clash."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.kinds import has_weights
from msgraphlint.domains.events import Built, Invocation
from msgraphlint.domains.objects import Instance, LibraryObject
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS134", on=[Built])
def check(built: Built, code: Context) -> Iterator[Finding]:
    cls = built.instance.cls
    if not (cls.is_cell and code.graph_mode) or cls.module.words.mentions("update_parameters_name"):
        return
    seen = set()
    for call in (call for call in code.events(Invocation) if call.method == "insert_child_to_cell"):
        child = call.arguments.get(1, "child_cell")
        layer = child and (child.ref(LibraryObject) or child.ref(Instance))
        if child and layer and has_weights(child) and not call.path.runs:
            if layer.cls in seen:
                what, advice = Message("refused.inserted-children"), Message("help.append-or-setattr")
                yield from refused(code, call.node, "inserted-children", what, advice, path=call.path)
            seen.add(layer.cls)
