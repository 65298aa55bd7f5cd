"""What the page, the marker and the worksheet share: a scene as a task, and answers as text."""

import hashlib
import math
from functools import lru_cache
from typing import NamedTuple

from perceptron_app.homework.exercises import exercise
from perceptron_app.homework.marking import Answer, check_workable, is_drawn
from perceptron_app.results.notation import notation_of
from perceptron_app.scene.links import encode
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import plain
from perceptron_core import InputError, Run, train

MOST_POINTS = 200
MOST_FEATURES = 10
MOST_UPDATES = 50
REVEAL = "show"
_TOO_FEW_UPDATES = 2
_NO_POINT = "none"


@lru_cache(maxsize=64)
def numbered(number: int, textbook: str | None) -> Scene:
    X, y, eta = exercise(number)
    return Scene(Points.of(X, y)).with_settings(eta=eta, textbook=textbook or "li-hang")


def run_to_work(scene: Scene, updates: int | None) -> Run:
    """The run that the student is to work out. InputError says why there is none."""
    scene = scene.for_training()
    if not len(scene.points):
        raise InputError("There are no points to practise on.")
    if scene.settings.rule != "perceptron":
        raise InputError("This activity uses the perceptron's own rule.")
    if scene.settings.kernel != "linear":
        raise InputError("Practice asks for w, and with a kernel there is no w to write down.")
    if len(scene.points) > MOST_POINTS or scene.points.width > MOST_FEATURES:
        raise InputError(
            "Practice is worked by hand, so it takes at most {points} points and {features} "
            "features.",
            points=MOST_POINTS,
            features=MOST_FEATURES,
        )
    return _run(scene.points, scene.settings.model_copy(update={"max_updates": None}), updates)


@lru_cache(maxsize=64)
def _run(points: Points, settings: Settings, updates: int | None) -> Run:
    run = train(points.X, points.y, max_updates=updates or MOST_UPDATES, **settings.options())
    check_workable(run)
    return run


class Task(NamedTuple):
    scene: Scene
    exercise: int | None = None
    updates: int | None = None

    @property
    def run(self) -> Run:
        return run_to_work(self.scene, self.updates)

    def shortness(self, t: Translator) -> str:
        """A warning for the setter, or nothing. Numbered exercises are made for Li Hang's rule."""
        if self.exercise is None or self.run.updates > _TOO_FEW_UPDATES:
            return ""
        return t(
            "Under this textbook, exercise {number} is over by update {count}. "
            "Another number may give more practice.",
            number=self.exercise,
            count=self.run.updates,
        )

    @property
    def description(self) -> str:
        """Such as “exercise 7 eta=0.5”, with whatever else is not the default."""
        source = self.scene.source
        if self.exercise is not None:
            name = f"exercise {self.exercise}"
        else:
            name = source.preset if source else f"{len(self.scene.points)} points"
        given = source.model_dump(exclude={"preset"}, exclude_defaults=True) if source else {}
        given |= self.scene.settings.model_dump(exclude_defaults=True, exclude={"max_updates"})
        keys = encode(given | {"updates": self.updates}).replace("&", " ")
        return f"{name} {keys}".strip()

    @property
    def id(self) -> str:
        """The same for two tasks just when they have the same points, questions and answers."""
        run, settings = self.run, self.scene.settings
        drawn = [is_drawn(run, step) for step in range(run.updates)]
        facts = run.problem.X.tolist(), run.problem.signs.tolist(), run.weights.tolist(), run.picks
        rule = drawn, settings.tie, settings.bias, run.problem.batch
        return "t" + hashlib.sha256(repr((facts, rule)).encode()).hexdigest()[:10]


def write_answer(answer: Answer) -> str:
    """Such as p3, p1_4, none, w0.5_-1_0.5 or show: a link needs no escapes for them."""
    kind, values = answer
    if kind == "weights":
        return "w" + "_".join(map(plain, values))
    if values:
        return "p" + "_".join(plain(index + 1) for index in values)
    return REVEAL if kind == "reveal" else _NO_POINT


def read_answer(text: str) -> Answer:
    if text in (REVEAL, _NO_POINT):
        return Answer("reveal" if text == REVEAL else "points")
    try:
        values = tuple(map(float, text[1:].split("_")))
    except ValueError:
        values = (math.nan,)
    if text[:1] not in ("p", "w") or not all(map(math.isfinite, values)):
        raise InputError("“{text}” is not an answer. The link may be cut short.", text=text[:40])
    if text[0] == "w":
        return Answer("weights", values)
    return Answer("points", tuple(number - 1 for number in values))


_ORDERS = {
    "cyclic": translatable("Go through the points in turn, carrying on after the last one used."),
    "first": translatable("Always use the wrong point with the lowest number."),
    "random": translatable("The point to use is drawn at random from the wrong ones."),
    "batch": translatable("Each update adds up the steps of all the wrong points."),
}


def order_rule(settings: Settings, t: Translator) -> str:
    return t(_ORDERS[settings.order])


def mistake_rule(settings: Settings, t: Translator) -> str:
    notation = notation_of(settings)
    if settings.tie == "mistake":
        return t("A point is wrong if {test}.", test=f"{notation.margin} ≤ 0")
    relation = "≥" if settings.tie == "positive" else ">"
    return t(
        "The output is {positive} if {test}, and otherwise {negative}.",
        test=f"{notation.score} {relation} 0",
        positive=notation.labels[0],
        negative=notation.labels[1],
    )


def ending(run: Run, t: Translator) -> str:
    """Why the work stops where it does."""
    if run.outcome == "converged":
        return t("No point is wrong after update {k}.", k=run.updates)
    if run.cycle:
        return t(
            "Step {k} is the same as step {start}, so the run repeats for ever.",
            k=run.updates,
            start=run.cycle[0],
        )
    return t("The exercise stops at update {k}, with some point still wrong.", k=run.updates)
