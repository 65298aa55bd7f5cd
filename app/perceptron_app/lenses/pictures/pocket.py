"""Two lines to use from a run that never settles: the pocket's and the average."""

from typing import TypedDict

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.kept_weights import DrawnKept, KeptWeights
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core.support.numeric import Floats, Indices


class PocketData(TypedDict):
    kept: DrawnKept
    means: Floats | None
    """The averaged weights, if the points are taken in turn."""
    mistakes: dict[str, Indices]


class Pocket(Picture):
    title = translatable("Pocket")
    needs = (need.weights,)

    def build(self, result: Result, t: Translator) -> tuple[str, PocketData]:
        run = result.run
        kept = KeptWeights(run, run.problem.size)
        note = t("The last weights may be poor. The pocket keeps the best so far.")
        return note, PocketData(
            kept=kept.drawn(), means=kept.means(), mistakes=kept.mistakes(run.problem)
        )
