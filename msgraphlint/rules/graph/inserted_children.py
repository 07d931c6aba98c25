"""MS134: layers that `insert_child_to_cell` adds keep their bare Parameter names, which then clash."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.events import Built, Invocation
from msgraphlint.domains.objects import LibraryObject
from msgraphlint.libraries.classes import makes_weights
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
        layer = child.ref(LibraryObject) if child else None
        if layer and makes_weights(layer.cls) and not call.path.runs:
            if layer.cls in seen:
                what, advice = Message("refused.inserted-children"), Message("help.append-or-setattr")
                yield from refused(code, call.node, "inserted-children", what, advice, path=call.path)
            seen.add(layer.cls)
