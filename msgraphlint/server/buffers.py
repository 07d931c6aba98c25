"""Applies the editor's changes to the text of its buffers."""

from __future__ import annotations

from bisect import bisect_right

from lsprotocol import types
from pygls.workspace import Workspace

from msgraphlint.output.lsp import units
from msgraphlint.source import split_lines


class Buffers(Workspace):
    """VS Code sends ranges for notebook cells, whatever the server asks for.

    pygls would misplace them: it also ends a line at a form feed or U+2028.
    """

    def update_text_document(
        self, text_doc: types.VersionedTextDocumentIdentifier, change: types.TextDocumentContentChangeEvent
    ) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            text = self.get_text_document(text_doc.uri).source
            encoding = types.PositionEncodingKind(self.position_encoding).value
            start, end = (_offset(text, place, encoding) for place in (change.range.start, change.range.end))
            change = types.TextDocumentContentChangeWholeDocument(text[:start] + change.text + text[end:])
        super().update_text_document(text_doc, change)


def _offset(text: str, position: types.Position, encoding: str) -> int:
    """A position past the end of its line, or of the text, means that end."""
    lines = split_lines(text)
    if position.line >= len(lines):
        return len(text)
    line = lines[position.line].rstrip("\r\n")
    column = bisect_right(range(len(line)), position.character, key=lambda index: units(line[: index + 1], encoding))
    return sum(map(len, lines[: position.line])) + column
