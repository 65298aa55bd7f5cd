"""More than two classes: each has its own w and b, and the highest score wins."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.stepping import Point
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_points, as_rate
from perceptron_core.support.labels import Labels, as_column, sorted_classes
from perceptron_core.support.lattice import Lattice, rounded
from perceptron_core.support.numeric import Floats, fraction

Rivals = Literal["highest", "every"]
Steps = Iterator[tuple[Floats, Floats, Point]]


def multiclass(X: ArrayLike, y: ArrayLike, *, eta: float = 1, rivals: Rivals = "highest") -> Steps:
    """Lazily yields (W, b, point) after each update: for ever, if the classes cannot be separated.

    W has a row for each class, in sorted order. A point is a mistake if a rival class scores at
    least as high as its own. Its own class then gains ηx and η, and a rival loses them.

    Args:
        X, eta: As for `steps`. The arithmetic is exact.
        y: One label for each point. They may be any values.
        rivals: Which of those rivals lose: the "highest" (the first, in a tie) or "every" one.

    >>> *_, (W, b, point) = multiclass([[0, 0], [1, 1], [-1, 1]], [1, 2, 3])
    >>> W.tolist(), b.tolist()
    ([[0.0, -2.0], [1.0, 1.0], [-1.0, 1.0]], [1.0, -1.0, 0.0])
    """
    if rivals not in ("highest", "every"):
        raise InputError("The rivals must be highest or every, not {name}.", name=repr(rivals))
    points = as_points(X)
    return _steps(points, as_column(y, len(points)), as_rate(eta), rivals)


def _steps(points: Floats, labels: Labels, eta: float, rivals: Rivals) -> Steps:
    classes = sorted_classes(labels)
    # In whole numbers, with x̂ = (x, 1) and ŵ = (w, b). From a zero start η only scales ŵ.
    lattice, rate = Lattice(points), fraction(eta)
    X = np.insert(lattice.rows(np.arange(len(points))), points.shape[1], lattice.unit, axis=1)
    W = np.zeros((len(classes), X.shape[1]), dtype=object)
    while True:
        mistakes = 0
        for i, own in enumerate(np.searchsorted(classes, labels).tolist()):
            scores = W @ X[i]
            losers = [c for c in range(len(classes)) if c != own and scores[c] >= scores[own]]
            if losers:
                if rivals == "highest":
                    losers = [max(losers, key=scores.item)]
                W[own] += X[i]
                W[losers] -= X[i]
                mistakes += 1
                weights = rounded(W, lattice.unit * rate.denominator, rate.numerator)
                yield weights[:, :-1], weights[:, -1], Point(i, points[i].copy(), labels.item(i))
        if mistakes == 0:
            return
