"""Proves that data with many features is not separable, without solving for λ exactly.

Let Aλ = e say that Σλᵢzᵢ = 0 and Σλᵢ = 1, and let M be near the inverse of A. If ‖I − MA‖ ≤ ½,
the true λ is within 2‖M(e − Aλ̃)‖ of a guess λ̃. All of that is checked in integers.
"""

import numpy as np

from perceptron_core._exact.guess import guess_nearest
from perceptron_core.support.deadline import blocks
from perceptron_core.support.lattice import rounded, whole
from perceptron_core.support.numeric import Floats, Indices
from perceptron_core.support.problem import Problem

_MOST_POINTS = 320  # the check multiplies this many integers cubed, in about three seconds


def points_around_origin(problem: Problem, guessed: Indices) -> tuple[Indices, Floats] | None:
    """Points whose zᵢ provably surround the origin, with their approximate λ; else None."""
    sizes = np.abs(problem.signed).max(axis=0)
    used = sizes > 0
    count = int(used.sum()) + 1
    if count > _MOST_POINTS:
        return None
    support = guessed
    if len(support) != count:  # features of very different sizes can mislead the first guess
        support = guess_nearest(problem.signed[:, used] / sizes[used]).support
    if len(support) != count:
        return None
    unit = problem.lattice.unit
    exact = np.vstack([problem.exact_signed(support)[:, used].T, np.full(count, unit, object)])
    try:
        inverse = np.linalg.inv(rounded(exact, unit)).astype(float)
    except np.linalg.LinAlgError:
        return None
    bits = 60 + max(int(np.log2(sizes.max())), 0)
    one, guess = unit << bits, whole(inverse[:, -1], bits)  # λ̃ = Me, so M(e − Aλ̃) = (I − MA)λ̃
    for k in range(count):
        row = whole(inverse[k], bits)
        defect = -np.concatenate([row @ exact[:, part] for part in blocks(count, count)])
        defect[k] += one
        if 2 * np.abs(defect).sum() > one or guess.min() * one <= 2 * abs(defect @ guess):
            return None
    return support, inverse[:, -1]
