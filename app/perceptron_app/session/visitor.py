"""One visitor: which scene is on the stage, and how it is being looked at."""

from dataclasses import replace
from typing import Any

from perceptron_app.activities import ALL_LENSES
from perceptron_app.learners.own import OwnLearner
from perceptron_app.lenses.base import Lens
from perceptron_app.lessons import all_lessons
from perceptron_app.lessons.card import Card
from perceptron_app.protocol.page import Page
from perceptron_app.results.budget import Compute, at_once
from perceptron_app.scene.points import Points
from perceptron_app.scene.presets import points_of, source_of
from perceptron_app.scene.value import Scene, Source, held_out
from perceptron_app.scene.view import View
from perceptron_app.session import changes
from perceptron_app.session.history import Entry, Ids, place_of
from perceptron_app.session.prompts import Prompts
from perceptron_app.text.i18n import Translator, language_of
from perceptron_core import InputError
from perceptron_core.relatives import RULES
from perceptron_core.support.numeric import Floats


class Visitor(Prompts):
    def __init__(self, browser_language: str = "en", compute: Compute = at_once) -> None:
        super().__init__()
        self.compute = compute
        self.browser_language = browser_language
        self.view = View()
        self.lenses = dict(ALL_LENSES)
        self.awaits_browser = False
        """Whether the scene to show is one that only the browser has."""

        self.learner: OwnLearner | None = None
        """The visitor's own code. It is no part of the scene, so no link or file carries it."""
        self.learner_chosen = False
        self.runs_browsers_code = False
        """True only where Python itself runs in that browser. A server never runs such code."""

        self.ids = Ids()
        source = source_of("book")
        self.own = self.history = self.ids.history_of(Scene(points_of(source), source=source))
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
    def card(self) -> Card | None:
        name = self.view.lesson
        return None if name is None else all_lessons()[name].cards[self.view.card - 1]

    @property
    def has_sidebar(self) -> bool:
        roomy = not self.view.present and self.view.panels in ("all", "lens")
        return roomy and not (self.card and "sidebar" in self.card.hidden)

    @property
    def running_learner(self) -> OwnLearner | None:
        """The visitor's code waits while an activity or the scene asks for another algorithm."""
        settings = self.scene.settings
        waits = not self.lens.takes_any_rule or settings.dual or settings.rule in RULES
        return self.learner if self.learner_chosen and not waits else None

    @property
    def page(self) -> Page:
        return Page(self.scene, self.lens, self.t, self.running_learner)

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

    @property
    def shown_ids(self) -> Floats:
        """Of the training points, which are the ones that the page numbers and edits."""
        ids = self.history.now.ids
        return ids[~held_out(len(ids), self.scene.settings.holdout)]

    def index_of(self, point: int) -> int:
        return place_of(self.shown_ids, point)

    def set_view(self, **fields: Any) -> None:
        self.view = self.view.model_copy(update=fields)

    def use_learner(self, learner: OwnLearner | None) -> None:
        settings = self.scene.settings
        if learner and (settings.dual or settings.rule in RULES):
            self.set(rule="perceptron", form="primal", kernel="linear")
        self.learner = learner
        self.learner_chosen = learner is not None
        self.go_to(self.first_step)

    # Changes that Undo can take back.

    def set(self, brought: bool = False, **settings: object) -> None:
        """`brought` is for an activity's settings, which leave when the data does."""
        self.apply(changes.with_settings(self.history.now.setup, settings, brought))

    def use_data(self, points: Points, source: Source | None = None, example: bool = False) -> None:
        """It ends a lesson, whose text is about its own data, unless the card offers the choice."""
        before = self.scene.source
        redrawn = source and before and source.preset == before.preset
        offered = source and self.card and "preset" in self.card.controls
        if not (redrawn or offered):
            self.give_back()
        self.apply(changes.with_data(self.history.now.setup, points, source, example), True)

    def use_test(self, test: Points | None) -> None:
        if test and test.width == self.scene.points.width:
            test = self.scene.points.with_rows(test.X, test.y)  # under the same names
        self.edit(replace(self.scene, test=test), self.history.now.ids)

    def edit(self, scene: Scene, ids: Floats, gesture: int | None = None) -> None:
        now = self.history.now
        self._commit(now._replace(setup=now.setup._replace(scene=scene), ids=ids, gesture=gesture))

    def apply(self, changed: changes.Changed, new_data: bool = False) -> None:
        setup, said = changed
        now = self.history.now
        entry = self.ids.entry_for(setup) if new_data else now._replace(setup=setup, gesture=None)
        self._commit(entry, new_data)
        if said:
            self.say(" ".join(map(self.t.error, said)))

    def revise(self, lens: Lens, gesture: int | None) -> None:
        """Changes the open activity."""
        self.history.now = self.history.now._replace(lens=self.lens)
        self.history.push(self.history.now._replace(lens=lens, gesture=gesture))
        self.open_lens(lens)

    def travel(self, back: bool, gesture: int | None) -> None:
        self._check_unlocked()
        before = self.scene
        (self.history.undo if back else self.history.redo)(gesture)
        self._changed()
        if (lens := self.history.now.lens) and self.scene == before:
            self.open_lens(lens)
        elif self.scene.settings.rule in RULES and not self.lens.takes_any_rule:
            self.open_lens("steps")  # back to the rule that the activity had set aside

    def _commit(self, entry: Entry, new_data: bool = False) -> None:
        self._check_unlocked()
        scene = entry.scene
        if scene.settings.dual or scene.settings.picks:
            self.compute(scene.check, scene.points.big)
        else:
            scene.check()
        if new_data and self.view.panels == "welcome":
            self.set_view(panels="all")  # the story is not about these points
        had_picks = self.scene.settings.picks
        self.history.push(entry)
        self._changed(new_data)
        if had_picks and not scene.settings.picks and self.lens.tab:
            self.say(self.t("The chosen picks are gone. Undo brings them back."))

    def _check_unlocked(self) -> None:
        if self.lens.locks:
            raise InputError(
                "The exercise is fixed. Leave Practice to change the points or settings."
            )

    def _changed(self, new_data: bool = False) -> None:
        self.lenses = {name: lens.after_change(new_data) for name, lens in self.lenses.items()}
        if new_data:
            self.go_to(self.first_step)
        else:
            self.follow_edit()

    # Lenses, and the lessons and activities that borrow the stage.

    def open_lens(self, lens: Lens | str) -> None:
        """A lens that this release lacks falls back to Steps, so that the scene still opens."""
        if isinstance(lens, str):
            lens = self.lenses.get(lens, self.lenses["steps"]).started_from(self.own.now.scene)
        if not lens.takes_any_rule and not lens.own_scene() and self.scene.settings.rule in RULES:
            self.set(rule="perceptron")
            self.say(self.t("This activity uses the perceptron's own rule."))
        was_staged, fixed = self.lens.staged(self.scene), lens.own_scene()
        if fixed and not (self.borrowed and fixed == self.scene):
            self.history = self.ids.history_of(fixed)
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
                self.lenses = dict(ALL_LENSES)  # the cards chose their pictures
            self.set_view(lens="steps")
            self._changed(new_data=True)
