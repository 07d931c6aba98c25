"""MS133: layers with weights that a Cell holds only in a plain list or dict."""

from __future__ import annotations

import re
from collections.abc import Iterator

from astroid import nodes

from msgraphlint.diagnostic import Severity
from msgraphlint.fixes import plan_cell_list
from msgraphlint.rules.call_table import has_weights
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.values.events import Built, Store
from msgraphlint.values.objects import Container, Instance
from msgraphlint.values.value import Kind, Value

_REGISTERS_BY_HAND = re.compile(r"setattr|insert_child_to_cell|_cells\b|ParameterTuple")


@rule("MS133", on=[Built])
def check(built: Built, code: Context) -> Iterator[Finding]:
    instance = built.instance
    text = "".join(cls.module.text_of(cls.node) for cls in instance.cls.lineage) if instance.cls.is_cell else ""
    for store in code.events(Store) if text else ():
        held = instance.attributes.get(store.name)
        if held is not store.value or held.kind not in (Kind.LIST, Kind.DICT, Kind.TUPLE):
            continue
        registered = {id(ref) for value in instance.attributes.values() for ref in _registered_through(value)}
        # Layers that are passed in belong to the Cell that made them.
        registered |= {
            id(ref) for value in instance.arguments.values for part in (value, *_members(value)) for ref in part.refs
        }
        loose = [layer for layer in _members(held) if has_weights(layer) and not registered & set(map(id, layer.refs))]
        is_handed_on = re.search(rf"(?:SequentialCell|CellList)\(\W*self\.{store.name}\b", text)
        if loose and not is_handed_on and not _REGISTERS_BY_HAND.search(text):
            written = getattr(store.node.parent, "value", None)
            can_wrap = held.kind is Kind.LIST and isinstance(written, nodes.List | nodes.ListComp)
            message = (
                f"the layers in `self.{store.name}` are in a plain {held.kind.name.lower()}, so the Cell does not "
                "register their weights: they are not trained or saved, and their names clash in graph mode"
            )
            fix = plan_cell_list(written, code.source) if can_wrap and written else None
            yield Finding(store.node, Severity.WARNING, message, "hold them in an `nn.CellList`", fix=fix)


def _members(value: Value) -> list[Value]:
    container = value.ref(Container)
    return list(value.items or (container.members if container else ()))


def _registered_through(attribute: Value) -> list[object]:
    if attribute.kind in (Kind.LIST, Kind.DICT, Kind.TUPLE):
        return []
    instance = attribute.ref(Instance)
    given = [part for value in instance.arguments.values for part in (value, *_members(value))] if instance else []
    return [ref for value in (attribute, *_members(attribute), *given) for ref in value.refs]
