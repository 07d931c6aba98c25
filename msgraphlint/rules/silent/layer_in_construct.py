"""MS208: a layer with random weights is made inside compiled code."""

from __future__ import annotations

from collections.abc import Iterator

from msgraphlint.analyses.kinds import has_weights
from msgraphlint.domains.callees import Library
from msgraphlint.domains.events import Invocation, Store
from msgraphlint.domains.objects import Class
from msgraphlint.domains.value import Kind
from msgraphlint.libraries.classes import is_cell_class
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import silently_differs


@rule("MS208", on=[Invocation], compiled_only=True)
def check(call: Invocation, code: Context) -> Iterator[Finding]:
    library = call.callee.ref(Library)
    is_made = call.callee.ref(Class) or (library and is_cell_class(library) and "Sequential" not in library.last)
    if not (is_made and has_weights(code.value_of(call.node), at_random=True)):
        return
    is_given = any(value.constant in ("ones", "zeros") or value.kind is Kind.TENSOR for value in call.arguments.values)
    # A layer that is kept on `self` is made once; the assignment is what fails.
    is_kept = any(store.value.term == code.value_of(call.node).term for store in code.events(Store))
    if not is_given and not is_kept:
        message = Message("graph.layer-in-construct")
        yield from silently_differs(
            code, call.node, call.path, "create-cell-with-weights", message, Message("help.create-in-init")
        )
