"""Try it yourself: the student's own line, with its mistakes and loss."""

from typing import Self

import numpy as np
from pydantic import field_validator

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.base import Act, Lens, VisitorActions, numbers
from perceptron_app.lenses.pictures.curves import CurvesData, loss_curves
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict
from perceptron_app.results.verdict import ending_of, verdict_of, your_turn
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core.support.inputs import as_start

Line = tuple[float, ...]
"""(w₁, w₂, b)"""


class TrialData(CurvesData):
    asked: Line | None
    """The line as the player sent it, before any fixed b was put into it."""


def _as_line(weights: Line | list[float]) -> Line:
    return tuple(as_start(weights, 2, bias=True).tolist())


def _opening_line(points: Points) -> Line:
    """A slanting line through the middle of the data, which leaves a little to put right."""
    if not len(points):
        return 0.0, 1.0, 0.0
    normals = np.array([[3.0, -2], [-3, 2], [2, 3], [-2, -3]])
    middle = (points.X.min(axis=0) + points.X.max(axis=0)) / 2
    biases = (-normals @ middle).round(1)
    wrong = (points.y * (normals @ points.X.T + biases[:, None]) <= 0).sum(axis=1)
    best = np.where(wrong, wrong, np.inf).argmin()
    return *normals[best].tolist(), float(biases[best])


def _allowed(line: Line, settings: Settings) -> Line:
    """Where b is not learned it stays as it is, and w is scaled to keep the line in its place."""
    if settings.bias:
        return line
    *w, b = line
    fixed = float(as_start(settings.start, 2, bias=False)[-1])
    if fixed and b and b != fixed:
        w = [float(f"{weight * fixed / b:.3g}") for weight in w]
    return *w, fixed


def _suits(scene: Scene) -> bool:
    return scene.points.width == 2 and not scene.settings.dual


class Trial(Lens):
    title = translatable("Try it yourself")
    tab = False
    takes_any_rule = False
    needs = (need.two_features, need.primal_form)

    trial: Line | None = None
    """The line being tried."""
    _checked = field_validator("trial")(_as_line)

    def staged(self, scene: Scene) -> Scene | None:
        if not _suits(scene):
            return None
        line = self.trial or _opening_line(scene.points)
        return scene.with_settings(start=_allowed(line, scene.settings), max_updates=0)

    def verdict(self, result: Result, t: Translator) -> Verdict:
        if not _suits(result.scene):
            return verdict_of(result, t)
        if ending_of(result) == "converged":
            return Verdict("good", t("Your line separates them"), t("No point is wrong."))
        return your_turn(result, t)

    def build(self, result: Result, t: Translator) -> tuple[str, TrialData]:
        if result.report.separable is False and result.run.outcome != "converged":
            note = t("Drag the two handles. How few mistakes can you reach?")
        else:
            note = t(
                "Drag the two handles until no point is wrong, "
                "or let the perceptron finish the job."
            )
        return note, TrialData(asked=self.trial, **loss_curves(result, t))

    def act(self, visitor: VisitorActions, act: Act) -> None:
        if act.action in ("line", "typed"):
            w1, w2, b = numbers(act.values, 3)
            if act.action == "typed":  # as the textbook writes it, which may be as a threshold
                b *= notation_of(visitor.scene.settings).sign
            visitor.revise(self.with_changes(trial=_as_line([w1, w2, b])), act.gesture)
        elif staged := self.staged(visitor.scene):
            visitor.set(brought=True, start=staged.settings.start)
            visitor.open_lens("steps")
            visitor.go_to(0, play=True)

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(trial=None) if new_data else self
