"""MS115: compiled code assigns to an attribute that is no Parameter of the Cell itself."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.usage import is_cell
from msgraphlint.domains.events import Store
from msgraphlint.domains.objects import Instance
from msgraphlint.domains.value import GUESSED, PARAMETER, Kind
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS115", on=[Store], compiled_only=True)
def check(store: Store, code: Context) -> Iterator[Finding]:
    if store.owner is None:
        return
    instance, target = store.owner.ref(Instance), code.quote(store.node, "this attribute")
    if instance and instance is code.activation.receiver:
        if _is_no_parameter(store, instance):
            advice = "make it a `Parameter` in `__init__`, or use a local variable and return it"
            what = f"assigning to {target}, which is no Parameter,"
            yield from refused(code, store.node, "self-write", what, advice, parsed=True)
    elif is_cell(store.owner):
        advice = "pass the value as an argument; for a Parameter, use `ops.assign`"
        yield from refused(
            code, store.node, "subcell-attribute-write", f"assigning to {target} of another Cell", advice
        )
    elif not (store.previous and store.previous.flags & PARAMETER):
        what = f"assigning to {target} of another object"
        yield from refused(code, store.node, "plain-object-write", what, "return the value instead")


def _is_no_parameter(store: Store, instance: Instance) -> bool:
    previous, cls = store.previous, instance.cls
    if previous is not None:
        return previous.kind is not Kind.UNKNOWN and not previous.flags & (PARAMETER | GUESSED)
    sees_everything = not (instance.is_opaque or cls.has_unknown_base) and all(
        base.last == "Cell" for base in cls.library_bases
    )
    registers = (ancestor.words.mentions("Parameter", "ParameterTuple", "register_buffer") for ancestor in cls.lineage)
    return sees_everything and not any(registers)
