"""MS131: a Cell that defines `forward`, as in PyTorch, and no `construct`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from astroid import nodes

from msgraphlint.diagnostic import Severity
from msgraphlint.fixes import plan_rename_forward
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.values.events import Defined


@rule("MS131", on=[Defined])
def check(defined: Defined, code: Context) -> Iterator[Finding]:
    cls = defined.cls
    forward = cls.bindings.get("forward", [None])[-1]
    if not (cls.is_cell and isinstance(forward, nodes.FunctionDef)) or cls.has_unknown_base or forward.decorators:
        return
    # Other bases of the library bring a `construct` of their own.
    is_bare = all(base.last in ("Cell", "LossBase", "ABC") for base in cls.library_bases)
    is_callable = any(one.defining(name) for one in (cls, *defined.heirs) for name in ("construct", "__call__"))
    is_called_by_name = re.search(r"(?<!super\(\))\.forward\b|construct ?=", code.source.text)
    if is_bare and not is_callable and not is_called_by_name:
        for method in cls.node.body:
            if isinstance(method, nodes.FunctionDef):
                cls.module.body_of(method)
        message = f"`{cls.name}` defines `forward` and no `construct`, so calling it never runs this method"
        yield Finding(
            forward,
            Severity.WARNING,
            message,
            "rename it to `construct`",
            fix=plan_rename_forward(forward, code.source),
        )
