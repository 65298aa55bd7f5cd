"""One point's functional and geometric margins."""

from typing import TypedDict

from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class DistanceData(TypedDict):
    axis: str


class Distance(Picture):
    title = translatable("Two distances")
    rides_along = True

    def build(self, result: Result, t: Translator) -> tuple[str, DistanceData]:
        if result.run.linear:
            axis = t("signed distance to the hyperplane")
        else:
            axis = t("signed distance in feature space")
        note = t("Scale the weights: the score changes, the distance does not.")
        return note, DistanceData(axis=axis)
