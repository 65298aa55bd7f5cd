"""Use the model: probe any spot, and count the errors on points that it was never trained on."""

from typing import Self, TypedDict

from perceptron_app.controls import Control, button
from perceptron_app.lenses.base import Act, Lens, VisitorActions, numbers
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core.analysis.prediction import error_curves
from perceptron_core.support.numeric import Indices


class PredictData(TypedDict):
    probe: tuple[float, ...] | None
    training: dict[str, Indices]
    """Wrong predictions at each step, by the last, the pocket and the averaged weights."""
    test: dict[str, Indices] | None


class Predict(Lens):
    title = translatable("Predict new points")
    tab = False

    probe: tuple[float, ...] | None = None

    def build(self, result: Result, t: Translator) -> tuple[str, PredictData]:
        points, test = result.scene.points, result.scene.test
        note = t("Click the plot, or type a spot, to see what the model says there.")
        if test:
            note += " " + t("The hollow points are the test set: training never sees them.")
        return note, PredictData(
            probe=self.probe if len(self.probe or ()) == points.width else None,
            training=error_curves(result.run, points.X, points.y),
            test=error_curves(result.run, test.X, test.y) if test else None,
        )

    def controls(self, visitor: VisitorActions) -> list[Control]:
        t, scene = visitor.t, visitor.scene

        def hold_out(share: float) -> None:
            visitor.set(holdout=round(share, 2))

        label, share = t("Share held out for testing"), scene.settings.holdout
        return [
            Control("slider", "holdout", label, share, hold_out, bounds=(0, 0.9, 0.05)),
            button("test", t("Remove the test file"), lambda: visitor.use_test(None))
            if scene.test
            else button("test", t("Load a test file…"), lambda: visitor.ask_for_data(test=True)),
        ]

    def act(self, visitor: VisitorActions, act: Act) -> None:
        visitor.open_lens(
            self.with_changes(probe=tuple(numbers(act.values, visitor.scene.points.width)))
        )

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(probe=None) if new_data else self
