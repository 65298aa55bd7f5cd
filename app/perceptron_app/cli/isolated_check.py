"""Checks one student's file in a process of its own, so that it can spoil no other's row.

The limits guard against accidents, such as endless loops. They are no defence against malice.
"""

import json
import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from perceptron_app.learners.own import OwnLearner
from perceptron_core import InputError

SECONDS = 15
MEMORY_BYTES = 2 * 2**30

# Each takes up to a second to import, so it is imported once if any file names it.
_SLOW_IMPORTS = {
    b"matplotlib": "matplotlib.pyplot",
    b"pandas": "pandas",
    b"sklearn": "sklearn.datasets",
}


class Row(NamedTuple):
    file: str
    passed: str = "no"
    convention: str = ""
    slip: str = ""
    first_wrong_update: str = ""
    problem: str = ""
    """Why it could not run."""
    report: str = ""


class Checker:
    def __init__(self, files: list[Path], function: str | None) -> None:
        os.environ["MPLBACKEND"] = "Agg"  # plots open no window
        self._function = function
        self._context: Any
        if "forkserver" in multiprocessing.get_all_start_methods():
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([__name__, *_slow_imports_in(files)])
        else:
            self._context = multiprocessing.get_context("spawn")

    def check(self, file: Path) -> Row:
        ours, theirs = self._context.Pipe(duplex=False)
        with ours, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            arguments = file.absolute(), self._function, scratch, theirs
            process = self._context.Process(target=_in_own_process, args=arguments)
            process.start()
            theirs.close()
            try:
                if not ours.poll(SECONDS):
                    return Row(str(file), problem=f"It ran for over {SECONDS} seconds.")
                return Row(str(file), **json.loads(ours.recv_bytes()))
            except EOFError, OSError:
                return Row(str(file), problem="It ended its own process, or crashed.")
            finally:
                _end(process)


def _slow_imports_in(files: list[Path]) -> set[str]:
    found = set()
    for path in files:
        with suppress(OSError), path.open("rb") as file:
            head = file.read(10_000)
            found |= {module for word, module in _SLOW_IMPORTS.items() if word in head}
    return found


def _end(process: Any) -> None:
    """Along with any processes that the student's code has started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()


def _in_own_process(file: Path, function: str | None, scratch: str, answer: Connection) -> None:
    if sys.platform != "win32":
        import resource

        os.setsid()
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    os.chdir(scratch)  # whatever it saves is thrown away
    sys.path.append(str(file.parent))  # last, so that a classmate's random.py hides no library
    sys.dont_write_bytecode = True
    answer.send_bytes(json.dumps(_findings(file, function)).encode())


def _findings(file: Path, function: str | None) -> dict[str, str]:
    try:
        found = OwnLearner.of_file(file, function).checked()
    except InputError as error:
        return {"problem": str(error)}
    if found.slip == "error":
        return {"problem": str(found.sentences[-1])}
    return {
        "passed": "yes" if found.ok else "no",
        "convention": found.convention,
        "slip": found.slip or "",
        "first_wrong_update": str(found.step or ""),
        "report": " ".join(map(str, found.sentences)),
    }
