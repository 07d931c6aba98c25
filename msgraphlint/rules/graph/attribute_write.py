"""MS115: compiled code assigns to an attribute that is no Parameter of the Cell itself."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.domains.events import Store
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import GUESSED, PARAMETER, Kind
from msgraphlint.libraries.classes import is_cell
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS115", on=[Store], compiled_only=True)
def check(store: Store, code: Context) -> Iterator[Finding]:
    if store.owner is None:
        return
    instance, target = store.owner.ref(Instance), code.quote(store.node)
    if instance and instance is code.activation.receiver:
        if _is_no_parameter(store, instance):
            advice = Message("help.parameter-or-local")
            what = Message("refused.self-write", target=target)
            yield from refused(code, store.node, "self-write", what, advice, parsed=True)
    elif is_cell(store.owner):
        advice = Message("help.argument-or-assign")
        yield from refused(
            code, store.node, "subcell-attribute-write", Message("refused.other-cell-write", target=target), advice
        )
    elif not (store.previous and store.previous.flags & PARAMETER):
        what = Message("refused.other-object-write", target=target)
        yield from refused(code, store.node, "plain-object-write", what, Message("help.return-the-value"))


def _is_no_parameter(store: Store, instance: Instance) -> bool:
    previous, cls = store.previous, instance.cls
    if previous is not None:
        return previous.kind is not Kind.UNKNOWN and not previous.flags & (PARAMETER | GUESSED)
    sees_everything = not (instance.is_opaque or cls.has_unknown_base) and all(
        base.last == "Cell" for base in cls.library_bases
    )
    registers = (ancestor.words.mentions("Parameter", "ParameterTuple", "register_buffer") for ancestor in cls.lineage)
    return sees_everything and not any(registers)
