"""From bytes to text, the way Python does it and without losing a byte."""

from __future__ import annotations

import codecs
import re
import sys
import tokenize
from pathlib import Path

from msgraphlint.diagnostic import Span
from msgraphlint.source.lexing import COMMENT, STRING, split_lines
from msgraphlint.source.problems import Unreadable, unreadable

# What `surrogateescape` makes of a byte that does not decode.
UNDECODED = re.compile("[\udc80-\udcff]")
_SAVE_AS_UTF8 = "save it as UTF-8"


def decode(path: Path, data: bytes) -> tuple[str, str]:
    """The text of a Python file, and its encoding. Raises Unreadable."""
    reject_wide_text(path, data)
    encoding = _encoding_of(path, data)
    try:
        # Python imports a UTF-8 file without decoding its comments. Any other file it decodes as a whole.
        text = data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "strict")
    except (UnicodeError, LookupError) as error:
        line = _end_of(data[: getattr(error, "start", 0)].decode("latin-1")).line
        cause = f"the file declares {encoding} but is saved in another encoding"
        raise unreadable(path, cause, "correct its `coding` line", Span(line, 1, line, 1)) from error
    if in_code := UNDECODED.search(parsable(text)):
        raise unreadable(
            path,
            "the file is not UTF-8 and declares no other encoding, so Python refuses it",
            f"{_SAVE_AS_UTF8}, or if it is GBK make `# coding: gbk` its first line",
            _end_of(text[: in_code.start()]),
        )
    return text, encoding


def declared_encoding(data: bytes) -> str:
    """The codec's own name; `utf-8-sig` after a byte order mark. Raises SyntaxError."""
    # Unlike the importer, `tokenize` refuses first lines that are not UTF-8.
    lines = (line.decode("utf-8", "replace").encode() for line in data.splitlines(keepends=True))
    return codecs.lookup(tokenize.detect_encoding(lines.__next__)[0]).name


def parsable(code: str) -> str:
    """The code with `?` for each undecoded byte of its comments, which no parser takes. Every position stays."""
    if code.isascii() or not UNDECODED.search(code):
        return code
    return re.sub(f"({STRING})|{COMMENT}", lambda token: token[1] or UNDECODED.sub("?", token[0]), code)


def disguise_undecoded(code: str) -> tuple[str, dict[int, int]]:
    """For libcst, which prints comments back: the code with a spare character for each undecoded byte.

    `printed.translate(table)` with the table that is returned gives the bytes back.
    """
    spare = (point for point in range(sys.maxunicode, 0, -1) if chr(point) not in code)
    disguises = dict(zip(map(ord, sorted(set(UNDECODED.findall(code)))), spare, strict=False))
    return code.translate(disguises), {disguise: byte for byte, disguise in disguises.items()}


def reject_wide_text(path: Path, data: bytes) -> None:
    """UTF-16 is what Windows calls "Unicode", and what PowerShell's `>` writes."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise unreadable(path, "the file is saved as UTF-32, which Python cannot read", _SAVE_AS_UTF8)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or re.match(rb"\0?(?:[\t-~]\0){2}", data):
        raise unreadable(path, "the file is saved as UTF-16, which Python cannot read", _SAVE_AS_UTF8)
    if (index := data.find(b"\0")) >= 0:
        raise nul_byte(path, data[:index].decode("utf-8-sig", "replace"))


def nul_byte(path: Path, text_before: str) -> Unreadable:
    cure = "remove it, or exclude the file if it is not source code"
    return unreadable(path, "the file holds a NUL byte, which Python refuses", cure, _end_of(text_before))


def _encoding_of(path: Path, data: bytes) -> str:
    try:
        return declared_encoding(data)
    except SyntaxError as error:
        mark = "the file starts with a UTF-8 mark, and " if data.startswith(codecs.BOM_UTF8) else ""
        cause = f"{mark}Python refuses the `coding` line ({error.msg[:60]})"
        raise unreadable(path, cause, "declare utf-8, or remove the line") from error


def _end_of(text: str) -> Span:
    lines = split_lines(text + ".")
    return Span(len(lines), len(lines[-1]), len(lines), len(lines[-1]))
