"""A third feature, made of the other two, that may let a plane do what no line can."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.analysis.margin import novikoff
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_points
from perceptron_core.support.numeric import Floats, fraction

Feature = Literal["product", "squares"]


class Lift(NamedTuple):
    feature: Feature
    heights: Floats
    plane: Floats | None
    """(w₁, w₂, w₃, b) of a plane that separates the lifted points, if one was found."""


def heights(X: ArrayLike, feature: Feature) -> Floats:
    """x₁x₂ or x₁² + x₂² of each point, exact and then rounded once.

    >>> heights([[0.1, 3], [1, 1]], "product").tolist()
    [0.3, 1.0]
    """
    rows = ((fraction(a), fraction(b)) for a, b in as_points(X).tolist())
    return np.array([a * b if feature == "product" else a * a + b * b for a, b in rows], float)


def lift(X: ArrayLike, y: ArrayLike) -> Lift:
    """Lifts by whichever of x₁x₂ and x₁² + x₂² leaves the wider gap between the classes.

    Args:
        X, y: As for `train`, with two features.

    >>> lift([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).feature
    'product'
    """
    points = as_points(X)
    if points.shape[1] != 2:
        raise InputError("The lift adds a third feature to two, so it needs exactly two.")
    features: tuple[Feature, ...] = "squares", "product"
    _, best = max((_tried(points, y, feature) for feature in features), key=lambda it: it[0])
    return best


def _tried(points: Floats, y: ArrayLike, feature: Feature) -> tuple[float, Lift]:
    third = heights(points, feature)
    lifted = np.column_stack([points, third])
    # Centred and scaled, so that the plane runs through the middle of the gap as it is drawn.
    centre = (lifted.max(axis=0) + lifted.min(axis=0)) / 2
    spans = np.where(np.ptp(lifted, axis=0), np.ptp(lifted, axis=0), 1)
    report = novikoff(((lifted - centre) / spans).round(9), y)
    if report.w_opt is None or report.gamma is None or report.gamma < 1e-7:  # rounding may do that
        return 0, Lift(feature, third, None)
    w = report.w_opt[:3] / spans
    return report.gamma, Lift(feature, third, np.append(w, report.w_opt[3] - w @ centre))
