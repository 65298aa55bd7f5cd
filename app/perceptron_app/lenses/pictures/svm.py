"""The SVM's one line, against the many lines that the perceptron ends on in different orders."""

from typing import TypedDict

import numpy as np

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import svm
from perceptron_core.experiments import random_orders
from perceptron_core.support.numeric import Floats

_MOST_ORDERS = 12
_MOST_WORK = 2e5  # rough microseconds, for all the orders together


class SvmData(TypedDict):
    weights: Floats
    """The SVM's (w, b), with y(w·x + b) = 1 at its support vectors."""
    support: tuple[int, ...]
    margin: float
    orders: list[Floats]
    """The perceptron's last (w, b) in some random orders. Another rule's run has none."""


class Svm(Picture):
    title = translatable("SVM")
    needs = (need.weights, need.few_features, need.learned_bias, need.a_gap)

    def build(self, result: Result, t: Translator) -> tuple[str, SvmData]:
        points = result.scene.points
        best = svm(points.X, points.y)
        if result.run.rule == "margin":
            note = t("Raise μ, and the line tends to come closer to the SVM's.")
        else:
            note = t("The perceptron stops at any line that works. The SVM takes the widest band.")
        return note, SvmData(
            weights=np.append(best.w, best.b),
            support=best.support,
            margin=best.margin,
            orders=_other_orders(result) if result.run.by_the_book else [],
        )


def _other_orders(result: Result) -> list[Floats]:
    """As many as are quick to run. One that does not converge in time is left out."""
    points, settings = result.scene.points, result.scene.settings
    usual_length = result.run.updates + 1
    # In a random order, every update tests every point.
    update_cost = 15 + 0.002 * points.X.size
    run_cost = 500 + 0.1 * points.X.size + usual_length * update_cost
    trials = random_orders(
        points.X,
        points.y,
        trials=min(_MOST_ORDERS, int(_MOST_WORK / run_cost)),
        eta=settings.eta,
        start=settings.start,
        max_updates=max(3 * usual_length, 300),
    )
    return [np.array(trial.weights) for trial in trials if trial.converged]
