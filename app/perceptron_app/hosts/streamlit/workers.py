"""Keeps one visitor's work from holding up the class, without having to guess how long it is.

Work is tried for an instant in the server's own process, then for a moment in a queue of its own,
then for a few seconds in one of two low-priority workers, and only then at length, by one visitor
at a time. So quick work waits only for quick work, and a worker is always left for work of a few
seconds.
"""

import atexit
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from perceptron_core import InputError
from perceptron_core.support.deadline import OutOfTime, deadline

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

T = TypeVar("T")
WORKERS = 2
INSTANT, MOMENT, SHORT, LONG = 0.012, 0.15, 3.0, 120.0  # seconds of processor time
_IDLE_SECONDS = 30  # after which a worker exits and gives its memory back
_USUAL_INTERVAL = sys.getswitchinterval()
_FRUGAL = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": str(2**22),  # glibc then gives big freed blocks back at once
    "MALLOC_TRIM_THRESHOLD_": str(2**23),
    "NUMPY_MADVISE_HUGEPAGE": "0",  # a matrix that is half used then takes half the memory
}

# Threads that share the GIL finish no sooner together, and some would starve.
_instant_turn, _moment_turn, _long_turn, _pool_lock = Lock(), Lock(), Lock(), Lock()
_pool: ProcessPoolExecutor | None = None


def _step_back() -> None:
    if hasattr(os, "nice"):
        os.nice(19)


@contextmanager
def _giving_way() -> Iterator[None]:
    """A reply changes threads many times, and each time would wait 5 ms for the GIL."""
    sys.setswitchinterval(_USUAL_INTERVAL / 10)
    try:
        yield
    finally:
        sys.setswitchinterval(_USUAL_INTERVAL)


def _timed(work: Callable[[], T], seconds: float) -> tuple[T, float]:
    began = time.thread_time()
    with deadline(seconds):
        return work(), time.thread_time() - began


@atexit.register
def _close_pool() -> None:
    """Left to the interpreter's last moments, loky's own clean-up ends in a traceback."""
    global _pool
    if _pool:
        _pool.shutdown(kill_workers=True)
    _pool = None


def _in_worker(work: Callable[[], T], seconds: float) -> tuple[T, float]:
    from loky import BrokenProcessPool, ProcessPoolExecutor

    global _pool  # loky's reusable executor is one for each thread, and each run is a new thread
    with _pool_lock:
        pool = _pool = _pool or ProcessPoolExecutor(
            WORKERS, timeout=_IDLE_SECONDS, initializer=_step_back, env=_FRUGAL
        )
    try:
        result: tuple[T, float] = pool.submit(_timed, work, seconds).result()
    except BrokenProcessPool:
        with _pool_lock:
            _pool = None if _pool is pool else _pool
        raise InputError("The server could not finish that. It may be short of memory.") from None
    return result


class Scheduler:
    """One visitor's way to have work done."""

    def __init__(self) -> None:
        self._took: dict[str, float] = {}
        """Work that was slow last time is not tried first where it would be in others' way."""

    def __call__(self, work: Callable[[], T], big: bool = False) -> T:
        kind = getattr(work, "func", work).__name__
        result, self._took[kind] = self._run(work, math.inf if big else self._took.get(kind, 0))
        return result

    def _run(self, work: Callable[[], T], expected: float) -> tuple[T, float]:
        if expected <= INSTANT:
            with suppress(OutOfTime), _instant_turn:
                return _timed(work, INSTANT)
        if expected <= MOMENT:
            with suppress(OutOfTime), _moment_turn, _giving_way():
                return _timed(work, MOMENT)
        with suppress(OutOfTime):
            return _in_worker(work, SHORT)
        with suppress(OutOfTime), _long_turn:
            return _in_worker(work, LONG)
        raise InputError("That would take this server too long. “perceptron-lab train” goes on.")
