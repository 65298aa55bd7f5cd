"""The hard-margin support vector machine: of all the separating lines, the one with the widest gap.

It bisects the shortest segment between the two classes' hulls. That segment is the shortest vector
in the hull of the differences x₊ − x₋, which is the problem that `novikoff` solves to find γ.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.analysis.margin import novikoff
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats, Indices, fraction
from perceptron_core.support.problem import Problem

_CLOSE = 1e-9
_MOST_ROUNDS = 200


class Svm(NamedTuple):
    w: Floats
    b: float
    support: tuple[int, ...]
    """The indices of the points on the edges of the gap, where y(w·x + b) = 1."""
    margin: float
    """1 / ‖w‖: the distance from the line to the nearest points. The gap is twice as wide."""


def svm(X: ArrayLike, y: ArrayLike) -> Svm:
    """The shortest w for which every point has y(w·x + b) ≥ 1.

    b is left out of the length, so this is not the line of Novikoff's ŵ_opt.

    Args:
        X, y: As for `train`. A line must separate the two classes.

    >>> line = svm([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> line.w.tolist(), line.b, line.support
    ([0.5, 0.5], -2.0, (0, 2))
    """
    problem = Problem(X, y)
    positive, negative = np.flatnonzero(problem.y > 0), np.flatnonzero(problem.y < 0)
    if not len(positive) or not len(negative):
        raise InputError("The SVM needs points of both classes.")
    # As whole numbers, short decimals can be subtracted without rounding.
    short = problem.lattice.short
    points, unit = (problem.X, 1) if short is None else (short, problem.lattice.unit)
    centred = points - points[0]

    # There are too many differences to list. Each round adds the worst ones for the last answer.
    pairs = np.array([[positive[0], negative[0]]])
    for _ in range(_MOST_ROUNDS):
        segment, pairs = _shortest(points, pairs)
        square = sum(value**2 for value in segment)
        heights = centred @ np.array(segment, dtype=float)
        count = min(len(positive), len(negative), 2 * problem.features + 2)
        lowest = positive[np.argsort(heights[positive])[:count]]
        highest = negative[np.argsort(-heights[negative])[:count]]
        if heights[lowest[0]] - heights[highest[0]] >= square * (1 - _CLOSE):
            break
        pairs = np.unique(np.vstack([pairs, np.column_stack([lowest, highest])]), axis=0)
    else:
        raise _too_hard()

    w = [2 * unit * value / square for value in segment]
    b = 1 - sum(v * fraction(x) for v, x in zip(w, problem.X[lowest[0]], strict=True))
    edges = np.where(problem.y > 0, heights[lowest[0]], heights[highest[0]])
    support = np.flatnonzero(np.abs(heights - edges) <= 10 * _CLOSE * float(square))
    normal = np.array(w, dtype=float)
    return Svm(normal, float(b), tuple(support.tolist()), 1 / float(np.linalg.norm(normal)))


def _shortest(points: Floats, pairs: Indices) -> tuple[list[Fraction], Indices]:
    """The shortest vector in the hull of these pairs' differences, and the pairs that make it."""
    differences = points[pairs[:, 0]] - points[pairs[:, 1]]
    report = novikoff(differences, np.ones(len(pairs)), bias=False)
    if report.separable is False:
        raise InputError("No line separates these points, so there is no hard-margin SVM.")
    if report.certificate is None or report.gamma is None:
        raise _too_hard()
    used = list(report.support)
    rows = np.array([[fraction(value) for value in row] for row in differences[used]])
    return list(np.array(report.certificate) @ rows), pairs[used]


def _too_hard() -> InputError:
    return InputError("The SVM of these points is too hard to compute.")
