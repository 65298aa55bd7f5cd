"""The steps of primal.py and conventions.py, found by testing many points at once in floats.

Where the points have few digits they are scaled to whole numbers, and floats hold every score
exactly. Otherwise each score is known to within a bound on its rounding error, the doubt. A score
that is within the doubt of 0 is worked out again from the exact weights.
"""

from collections.abc import Hashable
from math import hypot, sqrt

import numpy as np

from perceptron_core._exact.signs import fits_floats, whole_rows, wrong_among
from perceptron_core.support.lattice import rounding_slack
from perceptron_core.support.numeric import Floats, Indices
from perceptron_core.support.problem import Problem

# A call of NumPy costs as much as multiplying some thousands of numbers, so points are tested in
# blocks. While the mistakes are close together, a short block is tried first.
_BLOCK_NUMBERS = 9_000
_SHORT_BLOCK = 24


def longest_weights(problem: Problem, updates: float) -> float:
    """Novikoff's ceiling on ‖ŵ‖ after so many updates, in units of 1 / weight_unit."""
    # One update adds at most stride² to ‖ŵ‖². If b cannot move, it may add 2η|b| more.
    stride = problem.exact_eta * problem.exact_radius * problem.most_per_update
    if problem.fixed_threshold:
        pull = 2 * problem.exact_eta * problem.lattice.unit * problem.most_per_update
        stride = hypot(stride, sqrt(pull) * sqrt(abs(problem.exact_start[-1])))
    return hypot(*problem.exact_start, sqrt(updates + 1) * stride)


class FastPrimal:
    """ŵ part-way through a run."""

    def __init__(self, problem: Problem, most_updates: float) -> None:
        self._problem = problem
        self._size = problem.size
        from_zero = not problem.start.any()

        # From a zero start η only scales ŵ, so the floats leave it out.
        self._scale = problem.exact_eta if from_zero else 1
        """Turns the floats into units of 1 / weight_unit."""
        self._whole = fits_floats(problem, longest_weights(problem, most_updates) / self._scale)
        if self._whole:
            self._rows = whole_rows(problem)
            self._weights = np.array(problem.exact_start, dtype=float)
            rate = float(problem.exact_eta)
        else:
            self._rows = problem.signed
            self._weights = problem.start.copy()
            self._scale *= problem.lattice.unit if from_zero else problem.weight_unit
            rate = float(problem.rate)
        self._steps = self._rows
        if not from_zero:
            self._steps = rate * self._rows
            self._steps[:, -1] *= problem.bias

        self._block = _BLOCK_NUMBERS // (problem.features + 5) + 200
        self._first_block = self._block
        if self._size < self._block:  # few points are listed twice, so one block can wrap round
            self._rows = np.concatenate([self._rows, self._rows])

        self._uses = np.zeros(self._size, np.intp)
        self._exact = problem.exact_start
        self._uncounted: list[int] = []
        """The points used since `_uses` and `_exact` were brought up to date."""
        self._doubt = np.zeros(())  # NumPy compares with an array sooner than with a number
        self._allowed = self._left = 0
        """For how many uses of a point the doubt holds, and how many of those are left."""
        if not from_zero:
            self._widen_doubt()

    def first_mistake(self, start: int) -> int | None:
        """The first mistake from this point on, wrapping round."""
        left = size = self._size
        block = self._first_block
        while left:
            start %= size
            scores = self._rows[start : start + (block if block < left else left)].dot(
                self._weights
            )
            offset: int = (scores <= self._doubt).tobytes().find(1)  # quicker than argmax
            if offset >= 0:
                close = size - left + offset < _SHORT_BLOCK // 2
                self._first_block = _SHORT_BLOCK if close else self._block
                if scores.item(offset) < -self._doubt.item():
                    return (start + offset) % size
                if len(wrong := self._wrong_in(scores, start)):
                    return int(wrong[0])
            start += len(scores)
            left -= len(scores)
            block = self._block
        return None

    def mistakes(self) -> Indices:
        return self._wrong_in(self._rows[: self._size].dot(self._weights), 0)

    def learn_from(self, i: int) -> None:
        """w ← w + ηyx and b ← b + ηy. In the batch order, for every mistake and not only for i."""
        if self._problem.batch:
            wrong = self.mistakes()
            self._weights += self._steps[wrong].sum(axis=0)
            self._uncounted += wrong.tolist()
            self._left -= len(wrong)
        else:
            self._weights += self._steps[i]
            self._uncounted.append(i)
            self._left -= 1
        if self._left < 0:
            self._widen_doubt()

    def uses(self) -> Indices:
        """How many updates each point has taken part in."""
        if self._uncounted:
            more = np.bincount(self._uncounted, minlength=self._size)
            self._uses += more
            self._exact = self._problem.moved(self._exact, more)
            self._uncounted.clear()
        return self._uses

    def exact_weights(self) -> list[int]:
        """ŵ in units of 1 / weight_unit."""
        if self._whole:
            return [int(weight) * self._scale for weight in self._weights.tolist()]
        self.uses()
        return self._exact

    def state(self) -> Hashable:
        """Two states are equal exactly when their ŵ are."""
        return tuple(self.exact_weights())

    fingerprint = state

    def _widen_doubt(self) -> None:
        """Each use of a point rounds x, η, their product and the sum, none by over ε‖ŵ‖ / 2."""
        problem = self._problem
        used = self._allowed - self._left
        self._allowed = 3 * used + 500
        self._left = self._allowed - used
        if not self._whole:
            longest = longest_weights(problem, self._allowed) / self._scale
            radius = problem.exact_radius / problem.lattice.unit
            slack = rounding_slack(problem.features + 3 * self._allowed)
            self._doubt[()] = slack * radius * longest

    def _wrong_in(self, scores: Floats, start: int) -> Indices:
        """The mistakes in a block of points, given their float scores."""
        suspects: Indices = (scores <= self._doubt).nonzero()[0]
        wrong = scores[suspects] < -self._doubt
        if start:
            suspects = (suspects + start) % self._size
        if np.count_nonzero(wrong) == len(suspects):
            return suspects
        near = (~wrong).nonzero()[0]
        if self._doubt:
            wrong[near] = wrong_among(self._problem, self.exact_weights(), suspects[near])
        else:  # these scores are exactly 0
            wrong[near] = self._problem.loses_ties[suspects[near]]
        return suspects[wrong]
