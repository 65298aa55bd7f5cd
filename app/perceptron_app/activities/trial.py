"""Try it yourself: the student's own line, with its mistakes and loss."""

from typing import Self

import numpy as np
from pydantic import field_validator

from perceptron_app.lenses.base import Act, Lens, VisitorActions, numbers
from perceptron_app.lenses.loss import Losses, losses
from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict
from perceptron_app.results.verdict import ending_of, verdict_of, your_turn
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError
from perceptron_core.support.inputs import as_start


def _as_line(weights: tuple[float, ...] | list[float]) -> tuple[float, ...]:
    return tuple(as_start(weights, 2, bias=True).tolist())


def _opening_line(points: Points) -> tuple[float, ...]:
    """A slanting line through the middle of the data, which leaves a little to put right."""
    if not len(points):
        return 0.0, 1.0, 0.0
    normals = np.array([[3.0, -2], [-3, 2], [2, 3], [-2, -3]])
    biases = (-normals @ (points.X.min(axis=0) + points.X.max(axis=0)) / 2).round(1)
    wrong = (points.y * (normals @ points.X.T + biases[:, None]) <= 0).sum(axis=1)
    best = np.where(wrong, wrong, np.inf).argmin()
    return *normals[best].tolist(), float(biases[best])


def _suits(scene: Scene) -> bool:
    return scene.points.width == 2 and not scene.settings.dual


class Trial(Lens):
    title = translatable("Try it yourself")
    tab = False

    trial: tuple[float, ...] | None = None
    """The line being tried, as (w, b)."""
    _checked = field_validator("trial")(_as_line)

    def staged(self, scene: Scene) -> Scene | None:
        if not _suits(scene):
            return None
        w1, w2, b = self.trial or _opening_line(scene.points)
        return scene.with_settings(start=(w1, w2, b * scene.settings.bias), max_updates=0)

    def verdict(self, result: Result, t: Translator) -> Verdict:
        if not _suits(result.scene):
            return verdict_of(result, t)
        if ending_of(result) == "converged":
            return Verdict("good", t("Your line separates them"), t("No point is wrong."))
        return your_turn(result, t)

    def build(self, result: Result, t: Translator) -> tuple[str, Losses]:
        if not _suits(result.scene):
            raise InputError("Trying a line needs two features and the primal form.")
        note = t(
            "Drag the two handles until no point is wrong, or let the perceptron finish the job."
        )
        if ending_of(result) == "not separable":
            note = t("Drag the two handles. How few mistakes can you reach?")
        return note, losses(result.run)

    def act(self, visitor: VisitorActions, act: Act) -> None:
        if act.action == "line":
            visitor.revise(self.with_changes(trial=_as_line(numbers(act.values, 3))), act.gesture)
        elif staged := self.staged(visitor.scene):
            visitor.set(start=staged.settings.start)
            visitor.open_lens("steps")
            visitor.go_to(0, play=True)

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(trial=None) if new_data else self
