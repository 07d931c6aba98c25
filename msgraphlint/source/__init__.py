"""Users' files as text: reading, positions, parsing, editing and writing."""

from msgraphlint.source.editing import apply_edits
from msgraphlint.source.encoding import UNDECODED, disguise_undecoded, parsable
from msgraphlint.source.lexing import split_lines
from msgraphlint.source.parsing import parse
from msgraphlint.source.problems import NotWritten, Unreadable
from msgraphlint.source.reading import is_notebook, read_source, source_from_bytes, source_from_cells, source_from_text
from msgraphlint.source.text import Source
from msgraphlint.source.writing import encode_source, write_source

__all__ = [
    "UNDECODED",
    "NotWritten",
    "Source",
    "Unreadable",
    "apply_edits",
    "disguise_undecoded",
    "encode_source",
    "is_notebook",
    "parsable",
    "parse",
    "read_source",
    "source_from_bytes",
    "source_from_cells",
    "source_from_text",
    "split_lines",
    "write_source",
]
