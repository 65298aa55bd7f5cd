"""Wolfe's nearest-point algorithm in floats, as Lawson and Hanson's non-negative least squares.

With aᵢ = (zᵢ, 1), the μ ≥ 0 that brings Σμᵢaᵢ nearest to (0, 1) is a multiple of the λ that
brings Σλᵢzᵢ nearest to the origin. The answer is only a guess: integers check it afterwards.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from perceptron_core._exact.budget import Budget, OverBudget
from perceptron_core.support.numeric import Floats, Indices

_WORKING_SET = 300
_SECONDS = 2.5


class Guess(NamedTuple):
    support: Indices
    shares: Floats
    inverse: Floats
    """M, where MMᵀ inverts zᵢ·zⱼ + scale² on the support."""


class _Span:
    """Orthonormal rows Q = MᵀA for the support's rows A, kept up as points come and go."""

    def __init__(self, most: int, width: int) -> None:
        self.points: list[int] = []
        self._Q, self._M = np.zeros((most, width)), np.zeros((most, most))
        self.Q, self.M = self._Q[:0], self._M[:0, :0]

    def split(self, vector: Floats) -> tuple[Floats, Floats]:
        """A vector's coordinates in Q, and what is left of it. Twice is enough for any rounding."""
        inside = self.Q @ vector
        rest = vector - inside @ self.Q
        more = self.Q @ rest
        return inside + more, rest - more @ self.Q

    def add(self, point: int, row: Floats) -> bool:
        """Refuses a point that is already in the span, or whose share would not be positive."""
        (inside, rest), k = self.split(row), len(self.points)
        length = np.sqrt(rest @ rest)
        if length < 1e-14 or rest[-1] <= 0 or k == len(self._Q):
            return False
        self._Q[k], self._M[:k, k] = rest / length, self.M @ inside / -length
        self._M[k, :k], self._M[k, k] = 0, 1 / length
        self.points.append(point)
        self.Q, self.M = self._Q[: k + 1], self._M[: k + 1, : k + 1]
        return True

    def drop(self, place: int) -> None:
        """A reflection leaves only the last row of Q depending on the point. The last moves in."""
        mirror = self.M[place] / np.linalg.norm(self.M[place])
        mirror[-1] += np.copysign(1, mirror[-1])
        scaled = mirror / abs(mirror[-1])
        self.Q -= scaled[:, None] * (mirror @ self.Q)
        self.M -= (self.M @ mirror)[:, None] * scaled
        self.M[place], self.points[place] = self.M[-1], self.points[-1]
        self.points.pop()
        self.Q, self.M = self.Q[:-1], self.M[:-1, :-1]


def guess_nearest(vectors: Floats) -> Guess:
    """Works on a few hundred points at a time, and takes in the worst of the rest each round."""
    size, width = vectors.shape
    scale = max(vectors.max(), -vectors.min()) or 1.0
    budget, span = Budget(_SECONDS), _Span(min(size, width + 1), width + 1)
    working = np.linspace(0, size - 1, min(size, _WORKING_SET)).astype(np.intp)
    target, amounts = np.append(np.zeros(width), 1), np.zeros(0)
    with suppress(OverBudget):
        while len(working):
            budget.spend(5 * len(working) * width)
            rows = np.column_stack([vectors[working] / scale, np.ones(len(working))])
            residual, began = span.split(target)[1], list(span.points)
            gains = rows @ residual
            while gains.max() > (noise := 1e-15 * np.sqrt(residual @ residual) + 1e-28):
                budget.spend(6e4 + 0.4 * rows.size + 4 * span.Q.size)
                best = gains.argmax()
                if span.add(int(working[best]), rows[best]):
                    amounts = _descend(span, np.append(amounts, 0), budget)
                    residual = span.split(target)[1]
                    gains = rows @ residual
                else:
                    gains[best] = 0
            if len(working) == size or span.points == began:
                break
            budget.spend(vectors.size + 50 * size)
            gains = vectors @ residual[:-1] / scale + residual[-1]
            worst = np.argsort(-gains)[: _WORKING_SET + 2 * len(amounts)]
            working = np.union1d(worst, span.points) if gains.max() > noise else worst[:0]
    shares = np.abs(span.M @ span.Q[:, -1])
    return Guess(np.array(span.points), shares / shares.sum(), span.M / scale)


def _descend(span: _Span, amounts: Floats, budget: Budget) -> Floats:
    """Moves towards the best point of the span, and drops each point whose amount reaches 0."""
    while (goal := span.M @ span.Q[:, -1]).min() <= 0:
        budget.spend(5e4 + 3 * (span.Q.size + span.M.size))
        falling = (goal <= 0).nonzero()[0]
        reach = amounts[falling] / (amounts[falling] - goal[falling] + 1e-300)
        place = int(falling[reach.argmin()])
        amounts = np.maximum(amounts + reach.min() * (goal - amounts), 0)
        span.drop(place)
        amounts[place] = amounts[-1]
        amounts = amounts[:-1]
    return goal
