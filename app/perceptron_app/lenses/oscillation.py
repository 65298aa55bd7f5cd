"""Why a run on non-separable data never ends, and two lines to use anyway."""

from typing import Literal, TypedDict

from perceptron_app.lenses.pictured import Pictured
from perceptron_app.results.result import Result
from perceptron_app.results.verdict import cycle_sentence, ending_of, verdict_of
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import rough_vector
from perceptron_core import averaged, convex_hull
from perceptron_core.analysis.mistakes import mistake_counts
from perceptron_core.analysis.pocket import best_so_far
from perceptron_core.support.numeric import Floats, Indices

Picture = Literal["history", "pocket", "uses"]


class Lines(TypedDict):
    weights: Floats | None
    """None where they are the run's own."""
    mistakes: Indices


class OscillationData(TypedDict):
    picture: Picture
    norm: Floats
    witness: Floats | None
    hulls: list[Floats]
    last: Lines | None
    pocket: Lines | None
    pocketed: Indices | None
    """The step whose weights are in the pocket."""
    averaged: Lines | None


class Oscillation(Pictured):
    title = translatable("Oscillation")

    picture: Picture = "history"

    def build(self, result: Result, t: Translator) -> tuple[str, OscillationData]:
        run, points, note = result.run, result.scene.points, _note(result, t)
        hulls = []
        if run.linear and points.width <= 3:
            classes = (points.X[points.y == label] for label in (1, -1))
            hulls = [members[convex_hull(members)] for members in classes]
        counts = mistake_counts(run.problem, run.exact_weights) if run.linear else None
        kept = None if counts is None else best_so_far(run.weights, counts)
        mean = averaged(run) if run.linear and run.cyclic else None
        return note, OscillationData(
            picture=self.picture,
            norm=run.norms,
            witness=result.report.witness,
            hulls=hulls,
            last=None if counts is None else Lines(weights=None, mistakes=counts),
            pocket=kept and Lines(weights=kept.weights, mistakes=kept.mistakes),
            pocketed=kept.step if kept else None,
            averaged=mean and Lines(weights=mean.weights, mistakes=mean.mistakes),
        )


def _note(result: Result, t: Translator) -> str:
    witness, linear = result.report.witness, result.run.linear
    match ending_of(result):
        case _ if result.fixed_threshold or (
            ending_of(result) == "converged" and not result.report.separable
        ):
            return verdict_of(result, t).detail
        case "converged" | "unfinished" if not linear:
            return t("In this kernel's feature space the hulls are apart, so the run must end.")
        case "converged" | "unfinished" if result.scene.points.width > 2:
            return t("The two classes' hulls are apart, so the run must end.")
        case "converged" | "unfinished":
            return t(
                "The two hulls are apart, so the run must end. "
                "Move a point into the other hull to break that."
            )
        case "not separable" if witness is not None:
            reason = t(
                "The witness {point} lies in both hulls, so no line can split them.",
                point=rough_vector(witness),
            )
        case "not separable" if not linear:
            reason = t("The hulls meet in this kernel's feature space.")
        case "not separable" if not result.scene.settings.bias:
            reason = t("With b = 0, no line through the origin splits the classes.")
        case _:
            return verdict_of(result, t).detail
    return f"{reason} {cycle_sentence(result, t)}"
