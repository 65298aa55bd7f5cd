"""Stops an endless loop in someone's code, by counting the lines that it runs.

Counting works in every host, a browser included, and gives the same answer on every computer.
"""

import dis
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
# A browser, or a clone of the project, keeps these elsewhere.
_KNOWN = {*sys.stdlib_module_names, "numpy", "perceptron_core", "perceptron_app"}


def is_users(frame: FrameType) -> bool:
    """Whether this code is neither a library's nor this package's."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in _KNOWN and not frame.f_code.co_filename.startswith(_LIBRARIES)


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` does, and Python reports no new line for that."""
    jumps = (it for it in dis.get_instructions(code) if it.opname.startswith("JUMP"))
    return any(jump.argval == jump.offset for jump in jumps)


class OutOfLines(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""

    def __init__(self, watchdog: Watchdog, frame: FrameType) -> None:
        self._watchdog = watchdog
        self._frame = frame

    def __del__(self) -> None:
        # Raising turns Python's tracing off. If a bare `except:` swallows this, turn it on again.
        if self._watchdog.watching:
            sys.settrace(self._watchdog.enter)
            self._frame.f_trace = self._watchdog.count


class Watchdog:
    def __init__(self, lines: int) -> None:
        self._allowed = self._left = lines
        self.lines_run = 0
        self.watching = False
        self.seen: set[CodeType] = set()
        """The user's functions that have run."""

    def feed(self) -> None:
        """The code has made progress, so the count starts again."""
        self._left = self._allowed

    @contextmanager
    def watch(self) -> Iterator[None]:
        before = sys.gettrace()  # such as a debugger's
        self.watching = True
        sys.settrace(self.enter)
        try:
            yield
        finally:
            self.watching = False
            sys.settrace(before)

    def enter(self, frame: FrameType, event: str, argument: object) -> Any:
        if is_users(frame):
            self.seen.add(frame.f_code)
            frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
            return self.count
        if frame.f_globals.get("__name__") == "fractions":
            self._left -= 1  # or an endless loop on exact numbers would take ten times as long
        return None

    def count(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines_run += 1
        self._left -= 1
        if self._left < 0 and event in ("line", "opcode"):
            raise OutOfLines(self, frame)
        return self.count
