"""A server for each test. Whatever it complains of or logs fails that test; an error response raises by itself."""

import asyncio

import pytest
import pytest_lsp
from lsprotocol import types

from tests.server.editor import COMMAND, Editor


@pytest.fixture
async def client(capsys):
    client = await pytest_lsp.ClientServerConfig([COMMAND, "server"]).start()
    client.registrations = []
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: client.registrations.extend(params.registrations))
    process = client._server
    try:
        yield client
        if process.returncode is None:
            await asyncio.wait_for(client.shutdown_session(), 60)
            assert process.returncode == 0
        # This copies the server's standard error to ours.
        await client._stderr_forwarder
    finally:
        if process.returncode is None:
            process.kill()
        await client.stop()
    assert (client.messages, client.log_messages, client.error, capsys.readouterr().err) == ([], [], None, "")


@pytest.fixture
def editor(client, tmp_path):
    (tmp_path / "msgraphlint.toml").write_text('mindspore-version = "1.7"\n')
    return Editor(client, tmp_path)
