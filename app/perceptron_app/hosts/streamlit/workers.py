"""Keeps one visitor's work from holding up the class, without having to guess how long it is.

Work is first tried for a moment in the server's own process. If that is too short, it starts again
in a low-priority worker process, which is killed if the visitor leaves.
"""

import atexit
import os
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from queue import Empty, LifoQueue
from threading import Lock

from loky import BrokenProcessPool, ProcessPoolExecutor

from perceptron_core import InputError
from perceptron_core.support.deadline import OutOfTime, deadline

Check = Callable[[], None]
"""Is called while work waits for a worker or runs there, and drops the work by raising."""

WORKERS = 4
MOMENT = 0.05  # seconds of processor time
LONGEST = 120.0
_IDLE_SECONDS = 30  # after which a worker's process exits and gives its memory back
_CHECK_SECONDS = 0.2
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

# Threads share the GIL, so they finish no sooner together than in turn.
_own_process = Lock()


def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(19)


def _timed[T](work: Callable[[], T], most_seconds: float) -> tuple[T, float]:
    began = time.thread_time()
    with deadline(most_seconds):
        return work(), time.thread_time() - began


class _Worker:
    """One process, which starts when it is first needed."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        atexit.register(self.kill)  # left to the very end, loky's own clean-up gives a traceback

    def run[T](self, work: Callable[[], T], stop_if_gone: Check) -> tuple[T, float]:
        self._executor = self._executor or ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=_lower_priority, env=_ONE_THREAD
        )
        try:
            future = self._executor.submit(_timed, work, LONGEST)
            while not wait([future], _CHECK_SECONDS).done:
                stop_if_gone()
        except BaseException:
            self.kill()
            raise
        if isinstance(future.exception(), BrokenProcessPool):
            self.kill()
        result: tuple[T, float] = future.result()
        return result

    def kill(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
        self._executor = None


# The one that was used last comes first, since its process is likeliest to be running.
_free_workers: LifoQueue[_Worker] = LifoQueue()
for _ in range(WORKERS):
    _free_workers.put(_Worker())


def _wait_for_worker(stop_if_gone: Check) -> _Worker:
    while True:
        stop_if_gone()
        with suppress(Empty):
            return _free_workers.get(timeout=_CHECK_SECONDS)


def _in_worker[T](work: Callable[[], T], stop_if_gone: Check) -> tuple[T, float]:
    worker = _wait_for_worker(stop_if_gone)
    try:
        return worker.run(work, stop_if_gone)
    except OutOfTime:
        raise InputError(
            "That would take this server too long. “perceptron-lab train” goes on."
        ) from None
    except BrokenProcessPool:
        raise InputError("The server could not finish that. It may be short of memory.") from None
    finally:
        _free_workers.put(worker)


class Scheduler:
    """One visitor's way to have work done."""

    def __init__(self) -> None:
        self._last_took: dict[str, float] = {}
        """By the function's name. What was slow last time goes straight to a worker."""

    def run[T](
        self, work: Callable[[], T], big: bool = False, stop_if_gone: Check = lambda: None
    ) -> T:
        name = getattr(work, "func", work).__name__
        if not big and self._last_took.get(name, 0) <= MOMENT:
            with suppress(OutOfTime), _own_process, deadline(MOMENT):
                return work()
        result, self._last_took[name] = _in_worker(work, stop_if_gone)
        return result
