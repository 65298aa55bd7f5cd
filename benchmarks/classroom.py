"""A class of visitors on loopback, each speaking Streamlit's own protocol as a browser would."""

import asyncio
import json
import random
import time
from collections.abc import Iterator
from statistics import median, quantiles
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server
from benchmarks.page import SIZES, scene_link
from benchmarks.report import Row
from perceptron_app.scene import Points, Scene
from perceptron_app.scene_file import Saved, write_scene

EDIT_SECONDS = 2
CLASS_SIZE = 60


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._widget = self._fragment = ""
        self.message: dict[str, Any] = {}

    async def _rerun(self, request: BackMsg, acknowledged: int) -> None:
        await self._socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self._socket.recv(False), 120))
            component = reply.delta.new_element.bidi_component
            if data := component.bytes:
                self._widget, self._fragment = component.id, reply.delta.fragment_id
                self.message = json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
                if self.message["acknowledged"] >= acknowledged:
                    return

    async def arrive(self, query: str) -> None:
        request = BackMsg()
        request.rerun_script.query_string = query.lstrip("?")
        await self._rerun(request, 0)

    async def edit(self, **edit: object) -> float:
        """Milliseconds until the answer."""
        number = self.message["acknowledged"] + 1
        request = BackMsg()
        request.rerun_script.fragment_id = self._fragment
        batch = {"session": self.message["session"], "first": number, "edits": [edit]}
        request.rerun_script.widget_states.widgets.add(
            id=self._widget, json_value=json.dumps({"batch": batch})
        )
        began = time.perf_counter()
        await self._rerun(request, number)
        return 1000 * (time.perf_counter() - began)


def _socket(server: Server) -> connect:
    return connect(
        f"ws://127.0.0.1:{server.port}/_stcore/stream",
        max_size=None,
        proxy=None,
        ping_interval=None,
    )


async def _student(server: Server, link: str, edits: int) -> tuple[list[float], int]:
    """Reply times, and how many edits were refused or lost."""
    await asyncio.sleep(random.uniform(0, 3 * EDIT_SECONDS))
    async with _socket(server) as socket:
        visitor, times = Visitor(socket), []
        await visitor.arrive(link)
        await visitor.edit(kind="flip", index=0)
        await asyncio.sleep(3 * EDIT_SECONDS)  # until everyone has arrived
        for _ in range(edits):
            spot = [round(random.uniform(-2, 4), 1) for _ in range(2)]
            times.append(await visitor.edit(kind="move", index=random.randrange(100), x=spot))
            await asyncio.sleep(EDIT_SECONDS * random.uniform(0.9, 1.1) - times[-1] / 1000)
        return times, edits + 1 - visitor.message["acknowledged"] + visitor.message["notice"][0]


async def _hog(server: Server, scene: str) -> None:
    """Opens 50,000 × 20 points, then their loss curve and HTML export, again and again."""
    async with _socket(server) as socket:
        visitor = Visitor(socket)
        await visitor.arrive("")
        for _ in range(50):
            await visitor.edit(kind="restore", query="", kept=scene)
            await visitor.edit(kind="lens", name="loss")
            await visitor.edit(kind="export", name="html", step=0)


async def _class(
    server: Server,
    seed: int,
    size: int,
    seconds: int,
    updates: int = SIZES["small"][1],
    hog: str = "",
) -> tuple[list[float], int]:
    heavy = asyncio.create_task(_hog(server, hog)) if hog else None
    links = (scene_link(SIZES["small"][0], updates, seed + number) for number in range(size))
    results = await asyncio.gather(
        *(_student(server, link, seconds // EDIT_SECONDS) for link in links)
    )
    if heavy:
        heavy.cancel()
    return [reply for times, _ in results for reply in times], sum(lost for _, lost in results)


def _slow(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def measure(seed: int) -> Iterator[Row]:
    with Server() as server:
        lone = median(asyncio.run(_class(server, seed, 1, 24))[0])
        times, lost = asyncio.run(_class(server, seed, CLASS_SIZE, 30))
        calm = _slow(times)
        measured = (
            f"95th percentile {calm:.1f} ms, {calm / lone:.1f}× a lone visitor's {lone:.1f} ms; "
            f"{lost} lost"
        )
        yield Row(
            "60 visitors editing every 2 s",
            measured,
            "5×, none lost",
            calm <= 5 * lone and not lost,
        )

        generator = np.random.default_rng(seed)
        X = generator.normal(size=(50_000, 20)).round(5)
        scene = write_scene(Saved(Scene(Points.of(X, generator.choice([-1, 1], len(X))))))
        busy = _slow(asyncio.run(_class(server, seed, CLASS_SIZE, 30, hog=scene.decode()))[0])
        yield Row(
            "The same beside a 50,000 × 20 scene",
            f"{busy:.1f} ms, {busy / calm:.1f}×",
            "3×",
            busy <= 3 * calm,
        )

    with Server() as server:
        times, lost = asyncio.run(_class(server, seed, CLASS_SIZE, 20, updates=10_000))
        measured = (
            f"median {median(times):.0f} ms, 95th percentile {_slow(times):.0f} ms; {lost} lost"
        )
        yield Row("60 visitors, every run going to 10,000 updates", measured)
        most = CLASS_SIZE if calm <= 5 * lone else 0
        for size in (120, 180, 240, 320, 400):
            times, lost = asyncio.run(_class(server, seed, size, 12))
            if lost or _slow(times) > 5 * lone:
                break
            most = size
        yield Row("Most visitors within 5×", f"{most}; at {size} it is {_slow(times) / lone:.1f}×")


def measure_memory(seed: int) -> Iterator[Row]:
    async def watch(server: Server) -> list[float]:
        lesson = asyncio.create_task(_class(server, seed, CLASS_SIZE, 600))
        samples = []
        while not lesson.done():
            await asyncio.wait([lesson], timeout=60)
            samples.append(server.megabytes())
        await asyncio.sleep(45)
        await _class(server, seed, 1, 4)  # Streamlit drops expired sessions when one more closes
        return samples

    with Server() as server:
        idle = server.megabytes()
        samples = asyncio.run(watch(server))
        measured = (
            f"{idle:.0f} MB idle; {samples[0]:.0f}, {samples[4]:.0f} and {samples[9]:.0f} MB "
            f"after 1, 5 and 10 minutes; {server.megabytes():.0f} MB once they leave"
        )
        yield Row(
            "Memory, 60 visitors",
            measured,
            "level, under 500 MB",
            max(samples) < min(500, 1.1 * samples[4]),
        )
