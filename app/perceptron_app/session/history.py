"""Undo and redo, and the ids that let an edit find its point."""

import random
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from perceptron_app.lenses.base import Lens
from perceptron_app.scene.value import Scene
from perceptron_app.session.changes import Setup, setup_of
from perceptron_core import InputError
from perceptron_core.support.numeric import Floats

_MOST_STEPS = 100
_MOST_BYTES = 16_000_000


class Entry(NamedTuple):
    setup: Setup
    ids: Floats
    """Each point's id, as a float because JavaScript's numbers are."""
    frame: int
    """Entries that share a frame share a zoom; a new frame makes the stage fit the data."""
    gesture: int | None = None
    lens: Lens | None = None
    """An activity whose changes are undone too, as it was then."""

    @property
    def scene(self) -> Scene:
        return self.setup.scene


def place_of(ids: Floats, point: int) -> int:
    places = np.flatnonzero(ids == point)
    if not len(places):
        raise InputError("That point is no longer there.")
    return int(places[0])


class Ids:
    """Gives new data ids and a frame that nothing has had before."""

    def __init__(self) -> None:
        self.last = -random.getrandbits(50)  # the browser's are positive
        self._frames = 0

    def entry_for(self, setup: Setup) -> Entry:
        count = len(setup.scene.points)
        self.last -= count
        self._frames += 1
        return Entry(setup, self.last + np.arange(count, dtype=float), self._frames)

    def history_of(self, scene: Scene) -> UndoHistory:
        return UndoHistory(self.entry_for(setup_of(scene)))


@dataclass
class UndoHistory:
    now: Entry
    past: list[Entry] = field(default_factory=list)
    future: list[Entry] = field(default_factory=list)

    def push(self, entry: Entry) -> None:
        if (entry.scene, entry.lens) == (self.now.scene, self.now.lens):
            self.now = self.now._replace(setup=entry.setup)
            return
        if entry.gesture is None or entry.gesture != self.now.gesture:
            room = _MOST_BYTES // (len(self.now.scene.points.values) + 1)
            self.past = [*self.past, self.now][-max(2, min(_MOST_STEPS, room)) :]
        self.now, self.future = entry, []

    def undo(self, gesture: int | None) -> None:
        """A gesture that was refused has left nothing to undo, and nothing else may go instead."""
        if gesture in (None, self.now.gesture):
            if not self.past:
                raise InputError("There is nothing to undo.")
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self, gesture: int | None) -> None:
        if gesture is None and not self.future:
            raise InputError("There is nothing to redo.")
        if self.future and gesture in (None, self.future[-1].gesture):
            self.past.append(self.now)
            self.now = self.future.pop()
