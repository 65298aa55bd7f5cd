"""One visitor's state: the scene with its history, the view, and where each activity has got to."""

import random
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_app.activities import ALL_LENSES
from perceptron_app.lenses.base import Lens
from perceptron_app.protocol.messages import Cue
from perceptron_app.protocol.payload import Page
from perceptron_app.results.budget import Compute, at_once
from perceptron_app.scene.points import Points
from perceptron_app.scene.presets import WORKED_EXAMPLES, points_of, settings_of, source_of
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.value import Scene, Source, held_out
from perceptron_app.scene.view import View
from perceptron_app.session.history import Entry, UndoHistory
from perceptron_app.text.i18n import Translator, language_of
from perceptron_core import InputError
from perceptron_core.kernels import MAX_DUAL_POINTS
from perceptron_core.support.inputs import as_start
from perceptron_core.support.numeric import Floats


def _wanted_start(scene: Scene) -> tuple[float, ...] | None:
    start, bias = scene.settings.start, scene.settings.bias
    return start and tuple(as_start(start, scene.points.width, bias).tolist())


def place_of(ids: Floats, point: int) -> int:
    places = np.flatnonzero(ids == point)
    if not len(places):
        raise InputError("That point is no longer there.")
    return int(places[0])


class Visitor:
    def __init__(self, browser_language: str = "en", compute: Compute = at_once) -> None:
        self.compute = compute
        self.view = View()
        self.lenses = dict(ALL_LENSES)
        self.cue = Cue()
        self.notice = (0, "")
        self.import_request = (0, False)
        self.awaits_browser = False
        """Whether the scene to show is one that only the browser has."""
        self.last_id = -random.getrandbits(50)  # the browser's are positive
        self._frames = 0
        self.browser_language = browser_language
        source = source_of("book")
        self.own = self.history = self.history_of(Scene(points_of(source), source=source))
        """`history` is the visitor's own, unless a lesson or activity has borrowed the stage."""

    @property
    def scene(self) -> Scene:
        return self.history.now.scene

    @property
    def t(self) -> Translator:
        return Translator(self.view.lang or language_of(self.browser_language))

    @property
    def lens(self) -> Lens:
        return self.lenses[self.view.lens]

    @property
    def page(self) -> Page:
        return Page(self.scene, self.lens, self.t)

    @property
    def borrowed(self) -> bool:
        return self.history is not self.own

    @property
    def fixed(self) -> bool:
        """Whether the points on the stage are an activity's, so that no link need carry them."""
        return self.borrowed and self.lens.own_scene() is not None

    @property
    def first_step(self) -> int | None:
        """Where a run opens: at its end, unless that is to be hidden."""
        return 0 if self.view.ahead is False and not self.lens.staged(self.scene) else None

    def set_view(self, **changes: Any) -> None:
        self.view = self.view.model_copy(update=changes)

    def go_to(self, step: int | None = None, play: bool = False, visit: int | None = None) -> None:
        self.cue = Cue(self.cue.serial + 1, step, play, visit=visit)

    def say(self, text: str) -> None:
        self.notice = (self.notice[0] + 1, text)

    @property
    def shown_ids(self) -> Floats:
        """Of the training points, which are the ones that the page numbers and edits."""
        ids = self.history.now.ids
        return ids[~held_out(len(ids), self.scene.settings.holdout)]

    def index_of(self, point: int) -> int:
        return place_of(self.shown_ids, point)

    def ask_for_data(self, test: bool = False) -> None:
        self.import_request = (self.import_request[0] + 1, test)

    def history_of(self, scene: Scene) -> UndoHistory:
        return UndoHistory(Entry(scene, *self._fresh(scene.points), _wanted_start(scene)))

    def _fresh(self, points: Points) -> tuple[Floats, int]:
        """Ids and a frame that nothing has had before."""
        self.last_id -= len(points)
        self._frames += 1
        return self.last_id + np.arange(len(points), dtype=float), self._frames

    def _check_unlocked(self) -> None:
        if self.lens.locks:
            raise InputError(
                "The exercise is fixed. Leave Practice to change the points or settings."
            )

    def revise(self, lens: Lens, gesture: int | None) -> None:
        """Makes one change to the open activity that Undo can take back."""
        self.history.now = self.history.now._replace(lens=self.lens)
        self.history.push(self.history.now._replace(lens=lens, gesture=gesture))
        self.open_lens(lens)

    def travel(self, back: bool, gesture: int | None) -> None:
        self._check_unlocked()
        before = self.scene
        (self.history.undo if back else self.history.redo)(gesture)
        self.changed()
        if (lens := self.history.now.lens) and self.scene == before:
            self.open_lens(lens)

    def commit(self, scene: Scene, new_data: bool = False, **entry: Any) -> None:
        """Makes one change that Undo can take back. `entry` has whatever else of it is new."""
        self._check_unlocked()
        if scene.settings.dual or scene.settings.picks:
            self.compute(scene.check, scene.points.big)
        else:
            scene.check()
        if new_data and self.view.panels == "welcome":
            self.set_view(panels="all")  # the story is not about these points
        if new_data:
            entry["ids"], entry["frame"] = self._fresh(scene.points)
        before = self.scene.settings
        self.history.push(self.history.now._replace(scene=scene, gesture=None)._replace(**entry))
        self.changed(new_data)
        if before.picks and not scene.settings.picks and self.lens.tab:
            self.say(self.t("The chosen picks are gone. Undo brings them back."))

    def changed(self, new_data: bool = False) -> None:
        self.lenses = {name: lens.after_change(new_data) for name, lens in self.lenses.items()}
        self.cue = Cue(
            self.cue.serial + 1, self.first_step if new_data else None, edited=not new_data
        )

    def set(self, **settings: object) -> None:
        scene = self.scene.with_settings(**settings)
        if "start" in settings:
            self.commit(scene, start=_wanted_start(scene))
        else:
            self._commit_with_start(scene)

    def use_data(self, points: Points, source: Source | None = None) -> None:
        """New data keeps the settings, as far as it can."""
        redrawn = source and self.scene.source and source.preset == self.scene.source.preset
        if not redrawn:  # a lesson's text is about its own data
            self.give_back()
        scene, settings = self.scene, self.scene.settings
        old = scene.source.preset if scene.source else ""
        if old in WORKED_EXAMPLES and settings == settings_of(old):
            settings = Settings(textbook=settings.textbook)  # the rest was the worked example's
        if source and source.preset in WORKED_EXAMPLES:
            settings = settings_of(source.preset)
        fresh = replace(scene, settings=settings, test=None).with_points(points, source)
        if settings is scene.settings:
            self.replace_data(fresh)
        else:
            self.commit(fresh, new_data=True, start=_wanted_start(fresh))
        if scene.test:
            self.say(self.t("The test file went with the old data. Undo brings both back."))

    def use_test(self, test: Points | None) -> None:
        if test and test.width == self.scene.points.width:
            test = self.scene.points.with_rows(test.X, test.y)  # under the same names
        self.commit(replace(self.scene, test=test))

    def replace_data(self, scene: Scene) -> None:
        scene, source, points = scene.with_settings(max_updates=None), scene.source, scene.points
        too_many = source is None and len(points) > MAX_DUAL_POINTS and scene.settings.dual
        if too_many:
            scene = scene.with_settings(form="primal", kernel="linear")
        self._commit_with_start(scene, new_data=True)
        if too_many:
            self.say(self.t("Over {most:,} points need the primal form.", most=MAX_DUAL_POINTS))

    def _commit_with_start(self, scene: Scene, new_data: bool = False) -> None:
        """Uses the visitor's start if this scene can, and says so if it cannot."""
        wanted, before = self.history.now.start, self.scene.settings.start
        suits = len(wanted or ()) == scene.points.width + 1 and not scene.settings.dual
        start = wanted if suits else None
        self.commit(scene if start == before else scene.with_settings(start=start), new_data)
        if before and not start:
            self.say(self.t("Start is set aside until the features and the form suit it again."))

    def open_lens(self, lens: Lens | str) -> None:
        """A lens that this release lacks falls back to Steps, so that the scene still opens."""
        if isinstance(lens, str):
            lens = self.lenses.get(lens, self.lenses["steps"]).started_from(self.own.now.scene)
        was_staged, fixed = self.lens.staged(self.scene), lens.own_scene()
        if fixed and not (self.borrowed and fixed == self.scene):
            self.history = self.history_of(fixed)
        elif self.fixed and not fixed:
            self.give_back()
        self.lenses[lens.name] = lens
        self.set_view(lens=lens.name)
        if was_staged or lens.staged(self.scene):
            self.go_to()

    def give_back(self) -> None:
        """Leaves any lesson or exercise, and puts the visitor's own points back."""
        if self.borrowed or self.lens.locks:
            self.history = self.own
            if self.view.lesson:
                self.set_view(lesson=None, card=1, panels="all", ahead=None, visits=False)
            self.set_view(lens="steps")
            self.changed(new_data=True)
