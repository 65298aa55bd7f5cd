"""The heaviest things that one visitor is allowed to ask for."""

import asyncio
import base64
import io
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Event

import numpy as np
from PIL import Image

from benchmarks.training import sample
from benchmarks.visitor import Visitor, socket_to
from perceptron_app.tables import write_points

Hog = Callable[[Visitor], Awaitable[None]]
SLOW_LINK = "preset=noisy&size=2000&draw=3&kernel=polynomial&degree=10&lens=dual&max_updates=20000"


async def _upload(table: str, visitor: Visitor) -> None:
    await visitor.arrive("preset=book&lens=loss")
    await visitor.edit(kind="import", file=table)
    await visitor.edit(kind="import", wish="use")
    assert visitor.message["local"]


async def _experiment(visitor: Visitor) -> None:
    await visitor.arrive("preset=narrow&size=5000&amount=0&lens=experiment")
    await visitor.edit(kind="control", name="experiment trials", value=800)
    await visitor.edit(kind="act", lens="experiment", action="run")
    for _batch in range(24):
        await visitor.edit(kind="act", lens="experiment", action="more")
    assert not visitor.message["notice"][0], visitor.message["notice"]


async def _editing(link: str, visitor: Visitor) -> None:
    await visitor.arrive(link)
    for point in visitor.ids[:20]:
        await visitor.edit(kind="flip", point=point, gesture=-point)


async def _animation(frames: list[str], visitor: Visitor) -> None:
    await visitor.arrive("preset=book")
    await visitor.edit(kind="export", name="gif", step=0, frames=frames)
    assert visitor.message["replies"]


async def _reloading(visitor: Visitor) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(visitor.arrive(SLOW_LINK), 2)


def _frames(seed: int) -> list[str]:
    random, frames = np.random.default_rng(seed), []
    for _ in range(60):
        file, blocks = io.BytesIO(), random.integers(0, 256, (80, 80, 3), dtype=np.uint8)
        Image.fromarray(blocks).resize((800, 800), Image.Resampling.NEAREST).save(file, "PNG")
        frames.append(base64.b64encode(file.getvalue()).decode())
    return frames


def _table(seed: int) -> str:
    X, y = sample(seed, 50_000, 20, flipped=0.1, decimals=6)
    return base64.b64encode(write_points(X, y.astype(np.int8), [""] * 20, ("", ""))).decode()


KINDS: dict[str, Callable[[int], Hog]] = {
    "uploads 50,000 × 20": lambda seed: partial(_upload, _table(seed)),
    "edits a long run": lambda _: partial(_editing, "preset=noisy&size=100"),
    "edits under RBF": lambda _: partial(_editing, "preset=many&size=2000&kernel=rbf"),
    "runs experiments": lambda _: _experiment,
    "makes GIFs": lambda seed: partial(_animation, _frames(seed)),
    "keeps reloading a slow link": lambda _: _reloading,
}
"""What a heavy visitor does, made from a seed."""


def weigh_on(port: int, seed: int, kind: str, ready: Event) -> None:
    """For a process of its own, so that writing its requests holds up no student's clock."""

    async def repeat() -> None:
        while True:
            async with socket_to(port) as socket:
                await hog(Visitor(socket))

    hog = KINDS[kind](seed)
    if hasattr(os, "nice"):
        os.nice(19)  # real visitors bring their own computers
    ready.set()
    asyncio.run(repeat())
