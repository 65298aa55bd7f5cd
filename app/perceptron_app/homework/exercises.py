"""Small exercises to work by hand, and a diagnosis of wrong answers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import RandomState

from perceptron_core.run import Run
from perceptron_core.support.numeric import Floats, fraction
from perceptron_core.training import train

Diagnosis = Literal["right", "sign", "bias", "half", "eta", "only b", "only w", "other"]


class Exercise(NamedTuple):
    X: Floats
    y: Floats
    eta: float


def exercise(seed: int) -> Exercise:
    """Four integer points that take four to six updates. Odd seeds have η = 0.5, even ones 1."""
    random, y = RandomState(seed), np.array([1.0, -1, 1, -1])
    while True:
        X = random.randint(-3, 5, (4, 2)).astype(float)
        run = train(X, y, max_updates=6)
        distinct = len(np.unique(X, axis=0)) == len(X) and X.any(axis=1).all()
        if distinct and run.outcome == "converged" and run.updates >= 4:
            return Exercise(X, y, 0.5 if seed % 2 else 1.0)


def diagnose(run: Run, k: int, answer: Sequence[float]) -> Diagnosis:
    """Compares an answer (w, then b) with the weights after update k, and names the likely slip."""
    eta = fraction(run.problem.eta)
    pairs = zip(answer, run.weights[k - 1], strict=True)
    moved = np.array([fraction(new) - fraction(old) for new, old in pairs])
    change = (run.exact_weights[k] - run.exact_weights[k - 1]).tolist()
    step = np.array([Fraction(value, run.problem.weight_unit) for value in change])

    def scaled_by(*factors: object) -> bool:
        """Whether w and b each moved by one of these multiples of the right step."""
        parts = (slice(-1), slice(-1, None))
        return all(any((moved[part] == step[part] * f).all() for f in factors) for part in parts)

    w_right = (moved[:-1] == step[:-1]).all()
    if scaled_by(1):
        return "right"
    if w_right and moved[-1] == 0:
        return "bias"
    if scaled_by(1, -1):
        return "sign"
    if run.problem.rate != eta and scaled_by(1, Fraction(1, 2)):
        return "half"
    if scaled_by(1, 1 / eta, 1 / run.problem.rate):
        return "eta"
    if w_right:
        return "only b"
    return "only w" if moved[-1] == step[-1] else "other"
