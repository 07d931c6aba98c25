"""Times the language server from a keystroke to its diagnostics, and watches its memory.

python benchmarks/editor.py [FILE] [--edits N]

Without FILE it types into a generated model of 500 lines, nearly all of them compiled code.
"""

from __future__ import annotations

import argparse
import asyncio
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from msgraphlint.source import read_source

HEADER = "import mindspore.nn as nn\nimport mindspore.ops as ops\n"
BLOCK = """

class Block{number}(nn.Cell):
    def __init__(self, width=64, heads=4):
        super().__init__()
        self.heads = heads
        self.project = nn.Dense(width, width)
        self.norm = nn.LayerNorm((width,))
        self.inner = {inner}

    def attend(self, x):
        scores = ops.matmul(x, x.transpose(0, 2, 1)) / x.shape[-1] ** 0.5
        return ops.softmax(scores)

    def construct(self, x):
        x = self.norm(self.project(x))
        weights = self.attend(x)
        parts = [weights * head for head in range(self.heads)]
        for step in range(x.shape[1]):
            x = x + x[:, : step + 1].mean()
        entropy = -(weights * ops.log(weights)).sum()
        return self.inner(x) + parts[0].sum() + entropy
"""


def generated_model(lines: int = 500) -> str:
    text, number = HEADER, 0
    while text.count("\n") < lines:
        text += BLOCK.format(number=number, inner=f"Block{number - 1}()" if number % 4 else "nn.ReLU()")
        number += 1
    return text


def typed_in_a_function(text: str, number: int) -> str:
    ends = [found.end() for found in re.finditer(r"return [^\r\n\\]*[\w)](?=\r?$)", text, re.MULTILINE)] or [len(text)]
    at = ends[len(ends) // 2]
    return f"{text[:at]}  # {number}{text[at:]}"


def with_another_import(text: str, number: int) -> str:
    """The worst case: every statement is checked again, and every line moves."""
    return f"import os as os_{number}\n" * (1 + number % 2) + text


EDITS = {"a character in a function": typed_in_a_function, "an import at the top": with_another_import}


def resident_megabytes(pid: int) -> str:
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmRSS:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) / 1024:.0f} MB" if found else "unknown"


async def measure(path: Path, text: str, edits: int) -> None:
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(str(Path(sys.executable).with_name("msgraphlint")), "server")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    uri, pid = path.as_uri(), client._server.pid

    started = time.perf_counter()
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", 0, text)))
    findings = len((await published.get()).diagnostics)
    print(f"{text.count(chr(10))} lines, {findings} findings, first check {time.perf_counter() - started:.2f} s")

    version = 0
    for name, edited in EDITS.items():
        times = []
        for number in range(1, edits + 1):
            version += 1
            change = types.TextDocumentContentChangeWholeDocument(edited(text, number))
            document = types.VersionedTextDocumentIdentifier(version, uri)
            started = time.perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
            await published.get()
            times.append((time.perf_counter() - started) * 1000)
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms, memory {resident_megabytes(pid)}")

    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--edits", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = (arguments.file or Path(folder, "model.py")).absolute()
        text = read_source(path).text if arguments.file else generated_model()
        asyncio.run(measure(path, text, arguments.edits))


if __name__ == "__main__":
    main()
