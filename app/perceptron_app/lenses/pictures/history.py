"""Why a run may never end: the hulls and the witness, and the weights going round."""

from typing import TypedDict

from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.results.verdict import cycle_sentence, ending_of, verdict_of
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import rough_vector
from perceptron_core import convex_hull
from perceptron_core.support.numeric import Floats


class HistoryData(TypedDict):
    norm: Floats
    witness: Floats | None
    hulls: list[Floats]
    """The corners of the positive class's hull and of the other's, where they can be drawn."""


class History(Picture):
    title = translatable("Over time")
    tells_ending = True
    answer = translatable("Show the answer")

    def build(self, result: Result, t: Translator) -> tuple[str, HistoryData]:
        run, points = result.run, result.scene.points
        hulls = []
        if run.linear and points.width <= 3:
            classes = (points.X[points.y == label] for label in (1, -1))
            hulls = [members[convex_hull(members)] for members in classes]
        data = HistoryData(norm=run.norms, witness=result.report.witness, hulls=hulls)
        return why_it_ends_or_not(result, t), data


def why_it_ends_or_not(result: Result, t: Translator) -> str:
    separable, ending = result.report.separable, ending_of(result)
    if result.fixed_threshold or ending in ("one class", "may tie", "rounding"):
        return verdict_of(result, t).detail
    if separable:
        return _hulls_apart(result, t)
    reason = _hulls_meet(result, t) if ending == "not separable" else ""
    if not reason:
        return verdict_of(result, t).detail
    return f"{reason} {cycle_sentence(result, t)}" if result.run.by_the_book else reason


def _hulls_apart(result: Result, t: Translator) -> str:
    if not result.run.by_the_book:  # another rule may never end, or miss the line
        return t("The two hulls are apart, so a line can separate the classes.")
    if not result.run.linear:
        return t("In this kernel's feature space the hulls are apart, so the run must end.")
    if result.scene.points.width > 2:
        return t("The two classes' hulls are apart, so the run must end.")
    return t(
        "The two hulls are apart, so the run must end. "
        "Move a point into the other hull to break that."
    )


def _hulls_meet(result: Result, t: Translator) -> str:
    witness = result.report.witness
    if witness is not None:
        return t(
            "The witness {point} lies in both hulls, so no line can split them.",
            point=rough_vector(witness),
        )
    if not result.run.linear:
        return t("The hulls meet in this kernel's feature space.")
    if not result.scene.settings.bias:
        return t("With b = 0, no line through the origin splits the classes.")
    return ""
