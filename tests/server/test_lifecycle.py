"""The start and the end of a session, as LSP 3.17 lays them down."""

import json
import re
import subprocess

import pytest

from tests.server.editor import COMMAND, NET

INVALID_REQUEST, NO_SUCH_METHOD, INVALID_PARAMS, NOT_INITIALIZED = -32600, -32601, -32602, -32002
DOCUMENT = {"uri": "untitled:1", "languageId": "python", "version": 1, "text": NET}
INITIALIZE = {"id": 1, "method": "initialize", "params": {"processId": None, "rootUri": None, "capabilities": {}}}
OPEN = {"method": "textDocument/didOpen", "params": {"textDocument": DOCUMENT}}
PLACE = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}}
HOVER = {"id": 2, "method": "textDocument/hover", "params": PLACE}
SHUTDOWN = {"id": 3, "method": "shutdown"}
EXIT = {"method": "exit"}


def talk(folder, *messages):
    """The finished server, and the error code of each response, or None for a result."""
    bodies = (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages)
    sent = b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies)
    done = subprocess.run([COMMAND, "server"], input=sent, cwd=folder, capture_output=True, timeout=120, check=False)
    received = map(json.loads, re.split(rb"Content-Length: \d+\r\n(?:.+\r\n)*\r\n", done.stdout)[1:])
    return done, [message.get("method") or message.get("error", {}).get("code") for message in received]


@pytest.mark.parametrize(
    ("messages", "answers", "status"),
    [
        ([INITIALIZE, SHUTDOWN, EXIT], [None, None], 0),
        ([INITIALIZE, {**SHUTDOWN, "params": {}}, {**EXIT, "params": {}}], [None, None], 0),
        ([INITIALIZE, SHUTDOWN], [None, None], 0),
        ([INITIALIZE, EXIT, HOVER], [None], 1),
        ([INITIALIZE], [None], 1),
        ([EXIT], [], 1),
        ([INITIALIZE, SHUTDOWN, OPEN, HOVER, SHUTDOWN, INITIALIZE, EXIT], [None, None, *[INVALID_REQUEST] * 3], 0),
        ([OPEN, HOVER, SHUTDOWN, INITIALIZE, HOVER, EXIT], [NOT_INITIALIZED, NOT_INITIALIZED, None, None], 1),
        ([INITIALIZE, INITIALIZE, HOVER, SHUTDOWN, EXIT], [None, INVALID_REQUEST, None, None], 0),
        (
            [INITIALIZE, {"method": "$/unknown"}, {"id": 4, "method": "$/unknown"}, SHUTDOWN],
            [None, NO_SUCH_METHOD, None],
            0,
        ),
    ],
)
def test_answers_and_exit_status(tmp_path, messages, answers, status):
    done, received = talk(tmp_path, *messages)

    assert (received, done.returncode, done.stderr) == (answers, status, b"")


def test_a_request_with_wrong_parameters_is_answered(tmp_path):
    _, received = talk(tmp_path, INITIALIZE, {**HOVER, "params": {}}, SHUTDOWN, EXIT)

    assert [answer for answer in received if answer != "window/showMessage"] == [None, INVALID_PARAMS, None]
