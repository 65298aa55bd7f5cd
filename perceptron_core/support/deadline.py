"""Lets a server abandon a computation that turns out long, and do it again somewhere else."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_due: ContextVar[float | None] = ContextVar("due", default=None)


class OutOfTime(Exception):
    """The computation was abandoned. A result never depends on the clock."""


def _now() -> float:
    # A browser has no threads, and no clock for them.
    return time.thread_time() if hasattr(time, "thread_time") else time.process_time()


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raises OutOfTime inside the block, once it has used this much processor time."""
    token = _due.set(_now() + seconds)
    try:
        yield
    finally:
        _due.reset(token)


def checkpoint() -> None:
    """Every loop that can be long calls this, at most a few milliseconds apart."""
    due = _due.get()
    if due is not None and _now() > due:
        raise OutOfTime


def paced[T](items: Iterable[T], every: int = 20) -> Iterator[T]:
    """The items, with checkpoints between them."""
    for count, item in enumerate(items):
        if count % every == 0:
            checkpoint()
        yield item


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Cuts a table into slices that take about a millisecond as Python objects."""
    height = max(4_000 // max(width, 1), 1)
    return (slice(top, top + height) for top in paced(range(0, rows, height), 1))
