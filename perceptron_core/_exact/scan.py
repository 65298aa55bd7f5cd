"""Applies the mistake test exactly, at float speed.

Once the test is seen to go by the score's sign, a float score that is clearly not 0 settles a
point. Every other point goes to the test itself, in whole numbers: held in floats where no sum
can be rounded, else in Python's own.
"""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import cycle, product
from math import hypot, sqrt

import numpy as np

from perceptron_core._exact.lattice import SAFE_INTEGER, rounded, rounding_slack
from perceptron_core.support.deadline import blocks, paced
from perceptron_core.support.numeric import Exact, Floats, Indices, Integers, Mask
from perceptron_core.support.problem import Problem, Tie

Test = Callable[[Exact, Exact, Exact, Exact, Tie], Exact]

_THICK, _NEARBY = 14, 32  # while mistakes are so few points apart, try so many first
_BLOCK_NUMBERS = 6_000  # about what NumPy multiplies in the time that calling it takes
_BLOCK_SCORES = 100_000  # stays in the processor's cache


@cache
def goes_by_sign(test: Test, tie: Tie) -> bool:
    """False for a test that was edited to ask more, such as a margin. That one sees every point."""
    probes = product((-1, 1), (-1e-99, 1e-99, -1e99, 1e99), (0, 1))
    return all(
        test(np.array([score * part]), score * (1 - part), np.ones(1), y, tie) == (y * score < 0)
        for y, score, part in probes
    )


@cache
def _wrong_at_zero(test: Test, tie: Tie) -> list[bool]:
    return [bool(test(np.zeros(1), 0, np.zeros(1), y, tie)) for y in (-1, 1)]


def longest_weights(problem: Problem, updates: float) -> float:
    """Novikoff's ceiling on ‖ŵ‖, in whole numbers."""
    # The most that one update adds to ‖ŵ‖² is stride². A b that cannot move adds 2η|b|.
    stride = problem.exact_eta * problem.reach * problem.most_per_update
    if problem.fixed_threshold:
        pull = 2 * problem.exact_eta * problem.lattice.unit * problem.most_per_update
        stride = hypot(stride, sqrt(pull) * sqrt(abs(problem.exact_start[-1])))
    return hypot(*problem.exact_start, sqrt(updates + 1) * stride)


def fits_floats(problem: Problem, longest: float) -> bool:
    return problem.lattice.short is not None and 4 * problem.reach * longest < SAFE_INTEGER


class _Sieve:
    """Serves weights whose ‖ŵ‖, in whole numbers, is at most `longest`."""

    def __init__(self, problem: Problem, test: Test, longest: float) -> None:
        self._problem, self._test, self._tie = problem, test, problem.tie
        short, unit = problem.lattice.short, problem.lattice.unit
        by_sign = goes_by_sign(test, problem.tie)
        self.in_floats = by_sign and fits_floats(problem, longest)
        self._all_sure = self.in_floats and all(_wrong_at_zero(test, problem.tie))
        """Whether a float score is a mistake exactly when it is not above 0."""
        self._one = 1 if by_sign else Fraction(1, unit * problem.weight_unit)  # undoes the scaling
        if short is not None and self.in_floats:
            self._rows, self._slack = problem.sign(short, unit), 0.0
        else:
            # Unit rows let one rounding bound serve points of every size.
            self._rows = problem.sign(problem.X, 1.0)
            self._rows *= (by_sign / np.where(problem.lengths > 0, problem.lengths, 1))[:, None]
            self._slack = rounding_slack(problem.features + 3)

    def _at_zero(self, points: Indices) -> Exact:
        """Where the score must be 0 the label alone decides, and no point need be converted."""
        negative, positive = _wrong_at_zero(self._test, self._tie)
        return np.where(self._problem.y[points] > 0, positive, negative)

    def _settle(self, weights: Integers, steps: Indices, points: Indices) -> Mask:
        """The test's own answer for each near-tie between a row of weights and a point."""
        problem, wrong = self._problem, np.empty(len(points), dtype=bool)
        zero = ~np.asarray(weights.any(axis=1))[steps]
        wrong[zero] = self._at_zero(points[zero])
        pairs = (~zero).nonzero()[0]
        for block in blocks(len(pairs), problem.features + 1):
            at = points[pairs[block]]
            rows = weights[steps[pairs[block]], None].astype(object)
            w, b = rows[..., :-1], rows[..., -1:] * problem.lattice.unit
            x, y = problem.lattice.rows(at)[..., None], problem.signs[at, None, None].astype(object)
            wrong[pairs[block]] = self._test(w, b, x, y * self._one, self._tie).ravel()
        return wrong


class Scanner(_Sieve):
    """Holds X, y, η, w and b as whole numbers, and finds the mistakes of w and b."""

    def __init__(self, problem: Problem, test: Test, most_updates: float) -> None:
        unit = self._unit = problem.lattice.unit
        super().__init__(problem, test, longest_weights(problem, most_updates))
        number: Exact = float if self.in_floats else int
        self.X: Exact = problem.lattice.short if self.in_floats else problem.lattice
        if problem.batch and not self.in_floats:
            self.X = problem.lattice.rows(np.arange(problem.size))
        self.eta: Exact = number(problem.exact_eta)
        self.b: Exact = number(problem.exact_start[-1] // unit)
        self._begin(np.array(problem.exact_start[:-1], float if self.in_floats else object))

    def _begin(self, w: Exact) -> None:
        problem, self.w = self._problem, w
        self.y, self.bias, self.batch = problem.signs, problem.bias, problem.batch
        # Filling arrays is quicker than letting NumPy convert a number in every call.
        self._floats, self._doubt = np.empty(problem.features + 1), np.zeros(())
        self._head = self._floats[:-1]
        if w.dtype != object:
            self._head[...], self.w = w, self._head
        self._size, self._block = problem.size, _BLOCK_NUMBERS // (problem.features + 5) + _NEARBY
        # Few points stand twice in a row, so that wrapping round takes no second block.
        self._ring = np.concatenate([self._rows] * 2) if self._size < self._block else self._rows
        self._gap = 1.0  # a running mean of the mistakes' spacing
        # Points in the plane are listed for plain Python, once the run is long enough to repay it.
        self._listed: list[tuple[int, float, float, float]] = []
        self._list_in = self._size // 20 + 5 if problem.features == 2 else -1

    def exact_weights(self) -> list[int]:
        """ŵ in units of 1 / problem.weight_unit."""
        return [*map(int, self.w.tolist()), int(self.b) * self._unit]

    def state(self) -> Hashable:
        """Two states are equal exactly when their ŵ are."""
        # Python gives −1 and −2 the same hash, which doubling avoids.
        return self.w.tobytes() if self.in_floats else tuple(self.w.tolist()), 2 * self.b

    def first_mistake(self, start: int) -> int | None:
        """The first mistake from this point on, wrapping round."""
        floats, size, sure, doubt = self._floats, self._size, self._all_sure, self._load()
        self._list_in -= 1
        if not self._list_in:
            self._listed = list(zip(cycle(range(size)), *self._ring.T.tolist()))
        if self._listed and self._gap < _THICK:
            # Where mistakes come thick and fast, plain Python beats calling NumPy.
            w1, w2, b = floats.tolist()
            for i, z1, z2, z3 in self._listed[start : start + _NEARBY]:
                score = w1 * z1 + w2 * z2 + b * z3
                if score <= doubt and (sure or score < -doubt or self._is_wrong(i)):
                    return i
        left, block = size, _NEARBY if self._gap < _THICK and not self._listed else self._block
        while left:
            start %= size
            scores = self._ring[start : start + (block if block < left else left)].dot(floats)
            offset: int = (scores <= self._doubt).tobytes().find(1)
            if offset >= 0:
                i = (start + offset) % size
                self._gap += (size - left + offset + 1 - self._gap) / 4
                if sure or scores.item(offset) < -doubt or self._is_wrong(i):
                    return i
                if len(wrong := self._wrong_among(scores, doubt, start)):
                    return int(wrong[0])
            start, left, block = start + len(scores), left - len(scores), block + self._block
        return None

    def mistakes(self) -> Indices:
        doubt = self._load()
        scores: Floats = self._rows.dot(self._floats)
        if self._all_sure:
            return (scores <= self._doubt).nonzero()[0]
        return self._wrong_among(scores, doubt, 0)

    def _load(self) -> float:
        """Puts ŵ into floats, and says how near to 0 a float score is in doubt."""
        self._floats[-1] = self.b * self._unit
        if self.w is not self._head:
            self._head[...] = self.w
            self._doubt[()] = self._slack * hypot(*self._floats.tolist())
        return float(self._doubt)

    def _is_wrong(self, i: int) -> Exact:
        b, y = self.b * self._unit**2, self.y.item(i) * self._one
        return self._test(self.w, b, self.X[i], y, self._tie)

    def _wrong_among(self, scores: Integers, doubt: float, start: int) -> Indices:
        points: Indices = (scores <= doubt).nonzero()[0]
        wrong = scores[points] < -doubt
        if start:
            points = (points + start) % self._size
        if np.count_nonzero(wrong) == len(points):
            return points
        near = (~wrong).nonzero()[0]
        if not doubt:  # these scores are exactly 0
            wrong[near] = self._at_zero(points[near])
        else:
            wrong[near] = self._settle_for_now(points[near])
        return points[wrong]

    def _settle_for_now(self, points: Indices) -> Mask:
        # Near-ties come in crowds when points are repeated, and one of each kind is enough.
        firsts, places = self._problem.distinct
        kinds, verdicts = places[points], np.zeros(len(firsts), dtype=bool)
        verdicts[kinds] = True
        asked = verdicts.nonzero()[0]
        weights = np.array([self.exact_weights()], dtype=object)
        verdicts[asked] = self._settle(weights, 0 * asked, firsts[asked])
        return verdicts[kinds]


def wrong_blocks(problem: Problem, test: Test, weights: Integers) -> Iterator[tuple[slice, Mask]]:
    """For each block of rows of whole-number weights, which points each row gets wrong."""
    floats = rounded(weights, 1)
    sizes = np.abs(floats) @ np.ones(problem.features + 1)
    sieve = _Sieve(problem, test, float(sizes.max()))
    firsts, places = (np.arange(problem.size),) * 2 if sieve.in_floats else problem.distinct
    columns = sieve._rows.T.take(firsts, axis=1)
    height = max(_BLOCK_SCORES // (problem.size + 50 * len(columns)), 8)
    # Exact scores are whole numbers, so one below 1 is at most 0.
    right_from = 1.0 if sieve._all_sure else sieve._at_zero(firsts).astype(float)
    for top in paced(range(0, len(weights), height), 1):
        block = slice(top, top + height)
        scores = floats[block] @ columns
        doubt = sieve._slack * sizes[block].max()
        wrong = scores < (right_from if sieve.in_floats else -doubt)
        if not sieve.in_floats and (near := (scores <= doubt) ^ wrong).any():
            steps, points = np.divmod(np.flatnonzero(near), len(firsts))
            wrong[steps, points] = sieve._settle(weights[block], steps, firsts[points])
        yield block, wrong if len(firsts) == len(places) else wrong.take(places, axis=1)
