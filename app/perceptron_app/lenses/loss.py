"""Mistakes, loss and total distance against k, and one point's two kinds of distance."""

from typing import Literal, TypedDict

from perceptron_app.lenses.pictured import WithPoint
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import Run, loss
from perceptron_core.support.numeric import Floats, Indices

Picture = Literal["curves", "distance"]


class Losses(TypedDict):
    mistakes: Indices
    loss: Floats
    distance: Floats


def losses(run: Run) -> Losses:
    found = loss(run)
    return Losses(mistakes=found.mistakes, loss=found.loss, distance=found.distance)


class LossData(Losses):
    picture: Picture
    point: int | None


class Loss(WithPoint):
    title = translatable("Loss")

    picture: Picture = "curves"

    def build(self, result: Result, t: Translator) -> tuple[str, LossData]:
        return "", LossData(picture=self.picture, point=self.point, **losses(result.run))
