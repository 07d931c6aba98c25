"""Which messages count before `initialize` and after `shutdown`, as LSP 3.17 lays down."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcMethodNotFound, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.protocol.json_rpc import RPCMessage, RPCRequest

from msgraphlint.server.buffers import Buffers


class Lifecycle(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # This server has no commands and shows no progress.
        for unused in (types.WORKSPACE_EXECUTE_COMMAND, types.WINDOW_WORK_DONE_PROGRESS_CANCEL):
            self.fm.builtin_features.pop(unused, None)

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        plain = self.workspace
        self._workspace = Buffers(plain.root_uri, position_encoding=plain.position_encoding)
        return result

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:
            # Parameters may be left out, but pygls needs them for a method that it does not know.
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            # pygls would leave the editor waiting.
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        if refusal := self._refusal(method):
            if isinstance(message, RPCRequest):
                self._send_response(message.id, error=refusal.to_response_error())
        else:
            super().handle_message(message)

    def _refusal(self, method: str | None) -> JsonRpcException | None:
        """A refused notification is dropped. So is `$/cancelRequest`: each request is answered before it is read."""
        if method == types.EXIT:
            return None
        if self.is_shut_down:
            return JsonRpcInvalidRequest("the server has been shut down")
        if self._workspace is None:
            return None if method == types.INITIALIZE else JsonRpcServerNotInitialized("send `initialize` first")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("the server is already initialized")
        is_known = method is None or method in self.fm.features or method in self.fm.builtin_features
        return None if is_known else JsonRpcMethodNotFound(f"there is no method {method}")
