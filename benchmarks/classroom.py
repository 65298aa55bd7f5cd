"""A class of visitors on loopback: reply times and memory."""

import asyncio
import multiprocessing
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.browsing import SMALL, noisy_link
from benchmarks.harness import Server
from benchmarks.hogs import KINDS, weigh_on
from benchmarks.report import Row
from benchmarks.visitor import Visitor, socket_to

EDIT_SECONDS = 2
CLASS_SIZE = 60
_ARRIVALS_A_SECOND = 20


class Lesson(NamedTuple):
    replies: list[float]
    lost: int
    """Edits that were refused, or never acknowledged."""
    megabytes: list[float]
    """The server's, each second."""

    @property
    def slow(self) -> float:
        return quantiles(self.replies, n=20)[-1]

    def __str__(self) -> str:
        return (
            f"median {median(self.replies):.1f} ms, 95th percentile {self.slow:.1f} ms; "
            f"{self.lost} lost; {max(self.megabytes):.0f} MB"
        )


async def _student(
    port: int, link: str, delay: float, everyone: asyncio.Barrier, edits: int
) -> tuple[list[float], int]:
    await asyncio.sleep(delay)
    async with socket_to(port) as socket:
        visitor, times = Visitor(socket), []
        await visitor.arrive(link)
        await visitor.edit(kind="flip", point=visitor.ids[0], gesture=1)
        await everyone.wait()
        await asyncio.sleep(random.uniform(0, EDIT_SECONDS))
        for gesture in range(2, edits + 2):
            spot = [round(random.uniform(-2, 4), 1) for _ in range(2)]
            point = random.choice(visitor.ids)
            times.append(await visitor.edit(kind="move", point=point, x=spot, gesture=gesture))
            await asyncio.sleep(EDIT_SECONDS * random.uniform(0.9, 1.1) - times[-1] / 1000)
        return times, edits + 1 - visitor.message["acknowledged"] + visitor.message["notice"][0]


def teach(server: Server, seed: int, size: int, seconds: int, updates: int = SMALL[1]) -> Lesson:
    async def lesson() -> Lesson:
        everyone, edits, megabytes = asyncio.Barrier(size), seconds // EDIT_SECONDS, []
        links = [noisy_link(SMALL[0], updates, seed + number) for number in range(size)]
        students = asyncio.gather(
            *(
                _student(server.port, link, number / _ARRIVALS_A_SECOND, everyone, edits)
                for number, link in enumerate(links)
            )
        )
        while not students.done():
            await asyncio.wait([students], timeout=1)
            megabytes.append(await asyncio.to_thread(server.megabytes))
        times, lost = zip(*students.result(), strict=True)
        return Lesson([reply for own in times for reply in own], sum(lost), megabytes)

    return asyncio.run(lesson())


@contextmanager
def heavy_visitor(server: Server, seed: int, kind: str) -> Iterator[None]:
    context = multiprocessing.get_context("spawn")
    ready = context.Event()
    process = context.Process(target=weigh_on, args=(server.port, seed, kind, ready))
    process.start()
    try:
        ready.wait(120)
        yield
        if not process.is_alive():
            raise RuntimeError("The heavy visitor failed, so the class was not disturbed.")
    finally:
        process.kill()


def measure(seed: int) -> Iterator[Row]:
    with Server() as server:
        lone = median(teach(server, seed, 1, 12).replies)
        yield Row("A lone visitor, editing every 2 s", f"median {lone:.1f} ms")
        calm = teach(server, seed, CLASS_SIZE, 10)
        yield Row(f"{CLASS_SIZE} visitors, against the lone one", str(calm), calm.slow / lone)
        crowd = teach(server, seed, 200, 10)
        yield Row("200 visitors", str(crowd), crowd.slow / lone, "≤ 5×")
    with Server() as server:
        long = teach(server, seed, CLASS_SIZE, 8, updates=10_000)
        yield Row(f"{CLASS_SIZE}, with 10,000 updates in every run", str(long), long.slow / lone)
    for kind in KINDS:
        with Server() as server, heavy_visitor(server, seed, kind):
            busy = teach(server, seed, CLASS_SIZE, 8)
        work = f"{CLASS_SIZE} visitors beside one who {kind}, against the calm class"
        yield Row(work, str(busy), busy.slow / calm.slow)


def measure_memory(seed: int) -> Iterator[Row]:
    with Server() as server:
        idle = teach(server, seed, 1, 4).megabytes[-1]
        samples = teach(server, seed, CLASS_SIZE, 600).megabytes
        time.sleep(60)
        early, middle, last = (samples[len(samples) * tenths // 10 - 1] for tenths in (1, 5, 10))
        measured = (
            f"{idle:.0f} MB after one visitor; {early:.0f}, {middle:.0f} and {last:.0f} MB "
            f"after 1, 5 and 10 minutes; {server.megabytes():.0f} MB once they leave"
        )
        yield Row(f"Memory, {CLASS_SIZE} visitors", measured)
