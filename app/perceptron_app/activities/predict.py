"""Use the model: probe any spot, and count the errors on points that it was never trained on."""

from typing import Self, TypedDict

from perceptron_app.controls import Control, button
from perceptron_app.lenses.base import Act, Lens, VisitorActions, numbers
from perceptron_app.lenses.kept_weights import DrawnKept, KeptWeights
from perceptron_app.lenses.pixels import image_side
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.scene.points import Points
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core.analysis.prediction import error_curves
from perceptron_core.support.numeric import Indices
from perceptron_core.support.problem import Problem, Tie


class PredictData(TypedDict):
    probe: tuple[float, ...] | None
    kept: DrawnKept | None
    """None under a kernel, which has only its last model, and that at every step."""
    training: dict[str, Indices]
    """Wrong predictions by the last, the pocket and the averaged weights."""
    test: dict[str, Indices] | None
    caveat: str


def _note(result: Result, t: Translator) -> str:
    """Only a stage whose axes are the features can be clicked, or has a place for test points."""
    width = result.scene.points.width
    if image_side(result.scene):
        note = t("Draw an image that fills the box, to see what the model says of it.")
    elif width < 3:
        note = t("Click the plot, or type a spot, to see what the model says there.")
    else:
        note = t("Type a spot to see what the model says there.")
    if not result.scene.test:
        return note
    if width < 3 or (width == 3 and result.run.linear):
        return f"{note} {t('The hollow points are the test set: training never sees them.')}"
    return f"{note} {t('Training never sees the test set, which is not drawn.')}"


def _caveat(result: Result, t: Translator) -> str:
    settings = result.scene.settings
    if settings.tie != "mistake":
        return ""
    return t(
        "A score of 0 predicts {label}. Training counts it as a mistake for both classes, "
        "so it may find more points wrong.",
        label=notation_of(settings).labels[0],
    )


class Predict(Lens):
    title = translatable("Predict new points")
    tab = False

    probe: tuple[float, ...] | None = None

    def build(self, result: Result, t: Translator) -> tuple[str, PredictData]:
        run, points, test = result.run, result.scene.points, result.scene.test
        kept = KeptWeights(run, 2 * len(points) + len(test or ())) if run.linear else None

        def errors(these: Points) -> dict[str, Indices]:
            if kept is None:
                return error_curves(run, these.X, these.y)
            tie: Tie = "negative" if run.problem.tie == "negative" else "positive"
            return kept.mistakes(Problem(these.X, these.y, tie=tie))

        return _note(result, t), PredictData(
            probe=self.probe if len(self.probe or ()) == points.width else None,
            kept=kept.drawn() if kept else None,
            training=errors(points),
            test=errors(test) if test else None,
            caveat=_caveat(result, t),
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
        """No values take the probe away."""
        probe = tuple(numbers(act.values, visitor.scene.points.width)) if act.values else None
        visitor.open_lens(self.with_changes(probe=probe))

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(probe=None) if new_data else self
