"""A visitor without a browser, speaking Streamlit's own protocol."""

import asyncio
import json
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server


def socket_to(server: Server) -> connect:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, max_size=None, proxy=None, ping_interval=None)


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._widgets: dict[str, tuple[str, str]] = {}
        """The id and fragment of each widget seen, by its label or else its kind."""
        self.session = ""
        self.message: dict[str, Any] = {}

    async def _receive(self) -> ForwardMsg:
        reply = ForwardMsg()
        reply.ParseFromString(await asyncio.wait_for(self._socket.recv(False), 120))
        self.session = reply.new_session.initialize.session_id or self.session
        element = reply.delta.new_element
        if kind := element.WhichOneof("type"):
            widget = getattr(element, kind)
            name = widget.label if kind in ("button", "radio", "number_input") else kind
            self._widgets[name] = getattr(widget, "id", ""), reply.delta.fragment_id
        if data := element.bidi_component.bytes:
            self.message = json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
        return reply

    async def _rerun(self, request: BackMsg) -> None:
        await self._socket.send(request.SerializeToString())
        while True:
            reply = await self._receive()
            cut_short = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if reply.HasField("script_finished") and not cut_short:
                return

    async def arrive(self, query: str) -> None:
        request = BackMsg()
        request.rerun_script.query_string = query.lstrip("?")
        await self._rerun(request)

    async def use(self, widgets: dict[str, dict[str, Any]]) -> None:
        """Sets the state of some widgets, and waits for the run that follows."""
        request = BackMsg()
        for name, state in widgets.items():
            widget, request.rerun_script.fragment_id = self._widgets[name]
            request.rerun_script.widget_states.widgets.add(id=widget, **state)
        await self._rerun(request)

    async def edit(self, **edit: object) -> float:
        """Milliseconds until the answer."""
        first = self.message["acknowledged"] + 1
        batch = {"session": self.message["session"], "first": first, "edits": [edit]}
        began = time.perf_counter()
        await self.use({"bidi_component": {"json_value": json.dumps({"batch": batch})}})
        return 1000 * (time.perf_counter() - began)
