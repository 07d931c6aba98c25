"""MS119: `if self.cell:`."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Test
from msgraphlint.fixes import plan_replace
from msgraphlint.libraries.classes import is_cell
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused


@rule("MS119", on=[Test], compiled_only=True)
def check(test: Test, code: Context) -> Iterator[Finding]:
    written = getattr(test.node, "test", None)
    if isinstance(written, nodes.Attribute | nodes.Name) and is_cell(test.value):
        # Unsafe, since an empty container of Cells is false.
        fix = plan_replace(
            written, code.source, "{cell} is not None", {"cell": written}, Message("fix.compare-with-none")
        )
        yield from refused(
            code, written, "cell-as-condition", Message("refused.cell-as-condition"), Message("help.is-not-none"), fix
        )
