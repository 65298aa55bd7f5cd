"""Mistakes, the loss L and the total distance L/‖w‖ against k."""

from typing import TypedDict

from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.sampling import Sample, sample_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import loss
from perceptron_core.support.numeric import Floats, Indices


class CurvesData(TypedDict):
    sample: Sample
    mistakes: Indices
    loss: Floats
    distance: Floats
    caveat: str


def loss_curves(result: Result, t: Translator) -> CurvesData:
    run = result.run
    sample = sample_of(run, run.problem.size)
    found = loss(run, sample["steps"])
    in_feature_space = t("These distances are measured in the kernel's feature space.")
    return CurvesData(
        sample=sample,
        mistakes=found.mistakes,
        loss=found.loss,
        distance=found.distance,
        caveat="" if run.linear else in_feature_space,
    )


class Curves(Picture):
    title = translatable("Over time")

    def build(self, result: Result, t: Translator) -> tuple[str, CurvesData]:
        note = t(
            "L adds up how far wrong the mistakes are. "
            "An update helps one point and may hurt others, so L need not fall."
        )
        return note, loss_curves(result, t)
