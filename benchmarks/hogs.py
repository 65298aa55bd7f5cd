"""The heaviest things that one visitor is allowed to ask for."""

import asyncio
import base64
import io
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from http.client import HTTPConnection

import numpy as np
from PIL import Image

from benchmarks.harness import Server
from benchmarks.training import sample
from benchmarks.visitor import Visitor
from perceptron_app.tables import write_points

Hog = Callable[[Visitor, Server], Awaitable[None]]
_PRESS = {"trigger_value": True}


def _put(server: Server, path: str, content: bytes) -> None:
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/_stcore/health")
    greeting = connection.getresponse()
    greeting.read()
    cookie, edge = greeting.headers["Set-Cookie"].partition(";")[0], secrets.token_hex()
    head = f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    headers = {
        "Content-Type": f"multipart/form-data; boundary={edge}",
        "Cookie": cookie,
        "X-Xsrftoken": cookie.partition("=")[2],
    }
    connection.request("PUT", path, head.encode() + content + f"\r\n--{edge}--".encode(), headers)
    assert connection.getresponse().status < 300


async def _upload(table: bytes, visitor: Visitor, server: Server) -> None:
    await visitor.arrive("lens=loss")
    await visitor.use({"Use your own data…": _PRESS})
    await asyncio.to_thread(_put, server, f"/_stcore/upload_file/{visitor.session}/table", table)
    file = {"file_uploader_state_value": {"uploaded_file_info": [{"file_id": "table"}]}}
    await visitor.use({"file_uploader": file})
    await visitor.use({"file_uploader": file, "Use this data": _PRESS})
    assert visitor.message["local"]


async def _experiment(visitor: Visitor, _: Server) -> None:
    await visitor.arrive("preset=narrow&size=5000&amount=0&lens=experiment")
    await visitor.use({"Trials": {"double_value": 800}, "Run": _PRESS})
    assert not visitor.message["notice"][0], visitor.message["notice"]


async def _animation(frames: list[str], visitor: Visitor, _: Server) -> None:
    await visitor.arrive("")
    await visitor.edit(kind="export", name="gif", step=0, frames=frames)
    assert visitor.message["replies"]


def _frame(random: np.random.Generator) -> str:
    file, blocks = io.BytesIO(), random.integers(0, 256, (80, 80, 3), dtype=np.uint8)
    Image.fromarray(blocks).resize((800, 800), Image.Resampling.NEAREST).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def hogs(seed: int) -> dict[str, Hog]:
    X, y = sample(seed, 50_000, 20, flipped=0.1, decimals=6)
    table = write_points(X, y.astype(np.int8), [f"f{number}" for number in range(20)])
    random = np.random.default_rng(seed)
    return {
        "uploads of 50,000 × 20": partial(_upload, table),
        "800 random orders on 5,000 points": _experiment,
        "60-frame GIFs": partial(_animation, [_frame(random) for _ in range(60)]),
    }
