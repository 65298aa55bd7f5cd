"""What the Web Worker calls. It runs in the visitor's browser, on Pyodide."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from perceptron_app import lessons
from perceptron_app.player.assets import PLAYER_SCRIPT, PLOTLY_SCRIPT
from perceptron_app.results.result import progress
from perceptron_app.session.channel import STOPPED, Channel
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError

OWN_LESSONS = "own_lessons"
_channel: Channel


def _scripts() -> dict[str, bytes]:
    worker = import_module("worker")  # worker.js provides it
    return {name: worker.lateFile(name).to_bytes() for name in (PLOTLY_SCRIPT, PLAYER_SCRIPT)}


@contextmanager
def stoppable() -> Iterator[None]:
    """Inside this, the page's Stop button interrupts any Python, as Ctrl+C would."""
    worker = import_module("worker")
    try:
        worker.heedStop(True)
        yield
    except KeyboardInterrupt:
        raise InputError(STOPPED) from None
    finally:
        worker.heedStop(False)


def greet(language: str) -> bytes:
    global _channel
    own_lessons = Path(__file__).parents[3] / OWN_LESSONS
    if own_lessons.is_dir():
        os.environ[lessons.FOLDER_VARIABLE] = str(own_lessons)
    visitor = Visitor(language)
    visitor.awaits_browser = True
    visitor.runs_browsers_code = True
    _channel = Channel(visitor, _scripts, stoppable)
    return _channel.message()


def receive(batch: str) -> bytes:
    progress.set(import_module("worker").reportUpdates)
    _channel.receive(json.loads(batch))
    return _channel.message(sidebar(_channel.visitor))
