"""What a run's model was at every step, worked out when it is first asked for.

Without a kernel that is the weights. With one there is no w, so the dual form is replayed.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core._exact.fast_dual import FastDual
from perceptron_core._exact.fast_primal import FastPrimal, longest_weights
from perceptron_core._exact.losses import losses_of
from perceptron_core._exact.signs import fits_floats, wrong_among, wrong_blocks
from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import blocks, checkpoint, paced
from perceptron_core.support.lattice import Lattice, rounded
from perceptron_core.support.numeric import Floats, Indices, Integers, Mask
from perceptron_core.support.problem import Problem

Bits = NDArray[np.uint8]
"""One row for each step, and one bit for each point, lowest bit first."""
Steps = Indices | slice
Scorer = Callable[[int], float]
"""Gives a point's w·x + b at one step."""


class Weights:
    """ŵ at every step, as whole numbers of 1 / unit. A subclass says where they come from."""

    problem: Problem
    picks: Indices
    unit: int

    @cached_property
    def whole(self) -> Integers:
        """In int64 where that is safe, and otherwise in Python's integers."""
        raise NotImplementedError

    @cached_property
    def last(self) -> list[int]:
        return list(self.whole[-1].tolist())

    @cached_property
    def floats(self) -> Floats:
        return rounded(self.whole, self.unit)

    @property
    def biases(self) -> Floats:
        return self.floats[:, -1]

    @cached_property
    def w_norms(self) -> Floats:
        return np.asarray(np.linalg.norm(self.floats[:, :-1], axis=1))

    @cached_property
    def tests(self) -> Floats:
        """y(w·x + b) of each update's point, just before that update. NaN if it has no point."""
        problem, before = self.problem, self.whole[:-1]
        small = before.dtype != object and fits_floats(problem, _longest(before))
        scores = np.empty(len(before), np.int64 if small else object)
        for block in blocks(*before.shape):
            rows = problem.exact_signed(self.picks[block], scores.dtype)
            scores[block] = (before[block] * rows).sum(axis=1)
        return np.where(self.picks < 0, np.nan, rounded(scores, self.unit * problem.lattice.unit))

    def mistake_bits(self, steps: Steps) -> Bits:
        weights = self.whole[steps]
        bits = np.empty((len(weights), (self.problem.size + 7) // 8), np.uint8)
        for block, wrong in wrong_blocks(self.problem, weights):
            bits[block] = np.packbits(wrong, axis=1, bitorder="little")
        return bits

    def losses(self, steps: Steps) -> tuple[Indices, Floats]:
        """How many points are wrong, and −Σ y(w·x + b) over them."""
        return losses_of(self.problem, self.whole[steps], self.unit)

    def scorers(self) -> Iterator[Scorer]:
        """One for each step. Each serves only until the next is taken."""
        lattice = self.problem.lattice

        def score(i: int) -> float:
            return int(lattice[i] @ w + b * lattice.unit) / (self.unit * lattice.unit)

        for weights in self.whole:
            w, b = weights[:-1].astype(object), int(weights[-1])
            yield score


def _longest(weights: Integers) -> float:
    return float(np.abs(weights).max(initial=0)) * sqrt(weights.shape[1])


class BookWeights(Weights):
    """The book's rule: each ŵ is the start plus the steps so far, so the picks are enough."""

    def __init__(self, problem: Problem, picks: Indices, uses: Indices) -> None:
        self.problem = problem
        self.picks = picks
        self.unit = problem.weight_unit
        self._uses = uses

    @cached_property
    def last(self) -> list[int]:
        return self.problem.moved(self.problem.exact_start, self._uses)

    @cached_property
    def whole(self) -> Integers:
        problem, picks = self.problem, self.picks
        small = fits_floats(problem, longest_weights(problem, len(picks)))
        rows = np.empty((len(picks) + 1, problem.features + 1), np.int64 if small else object)
        rows[0] = problem.exact_start
        if problem.batch:
            model = FastPrimal(problem, len(picks))
            for step, i in enumerate(paced(picks.tolist(), 1), 1):
                model.learn_from(i)
                rows[step] = model.exact_weights()
            return rows
        for block in blocks(len(picks), problem.features + 1):
            moves = problem.exact_eta * problem.exact_signed(picks[block], rows.dtype)
            moves[:, -1] *= problem.bias
            moves[0] += rows[block.start]
            rows[1:][block] = moves.cumsum(axis=0)
        return rows


class RecordedWeights(Weights):
    """What a learner yielded. Like any float, each weight means its shortest decimal."""

    def __init__(self, problem: Problem, picks: Indices, floats: Floats) -> None:
        self.problem = problem
        self.picks = picks
        self.floats = floats
        self._lattice = Lattice(floats)
        self.unit = self._lattice.unit

    @cached_property
    def last(self) -> list[int]:
        return list(self._lattice[len(self.floats) - 1].tolist())

    @cached_property
    def whole(self) -> Integers:
        return self._lattice.rows(np.arange(len(self.floats)), np.int64)

    def last_is_right(self) -> bool:
        return not wrong_among(self.problem, self.last, np.arange(self.problem.size)).any()


class _Replay(NamedTuple):
    tests: Floats
    biases: Floats
    w_norms: Floats
    losses: Floats
    wrong: Bits


class KernelScores:
    """The same questions, answered under a kernel."""

    def __init__(self, problem: Problem, picks: Indices, kernel: Kernel) -> None:
        self.problem = problem
        self.picks = picks
        self._kernel = kernel

    @property
    def biases(self) -> Floats:
        return self._replay.biases

    @property
    def w_norms(self) -> Floats:
        return self._replay.w_norms

    @property
    def tests(self) -> Floats:
        return self._replay.tests

    def mistake_bits(self, steps: Steps) -> Bits:
        return self._replay.wrong[steps]

    def losses(self, steps: Steps) -> tuple[Indices, Floats]:
        counts = np.bitwise_count(self._replay.wrong[steps]).sum(axis=1, dtype=np.intp)
        return counts, self._replay.losses[steps]

    def scorers(self) -> Iterator[Scorer]:
        def score(i: int) -> float:
            return self.problem.y.item(i) * self._summed(model, slice(i, i + 1)) + 0.0

        for model in self._models():  # noqa: B007 (`score` reads it)
            yield score

    def _models(self) -> Iterator[FastDual]:
        """The one model, at each step in turn."""
        model = FastDual(self.problem, self._kernel, len(self.picks) * self.problem.most_per_update)
        yield model
        for i in self.picks.tolist():
            checkpoint()
            model.learn_from(i)
            yield model

    def _summed(self, model: FastDual, points: Mask | slice) -> float:
        """Σ y × the score over some points, rounded once."""
        numerator, denominator = model.sums.total(points)
        rate = self.problem.rate
        return numerator * rate.numerator / (denominator * rate.denominator)

    @cached_property
    def _replay(self) -> _Replay:
        picks, rate = self.picks.tolist(), self.problem.rate
        tests, biases, squares, losses = [], [], [], []
        wrong = np.empty((len(picks) + 1, (self.problem.size + 7) // 8), np.uint8)
        for step, model in enumerate(self._models()):
            mistakes = model.wrong()
            wrong[step] = np.packbits(mistakes, bitorder="little")
            losses.append(0.0 - self._summed(model, mistakes))
            biases.append(model.b)
            squares.append(model.sums.square())
            if step < len(picks):
                tests.append(self._summed(model, slice(picks[step], picks[step] + 1)))
        return _Replay(
            tests=np.array(tests),
            biases=rounded(np.array(biases), rate.denominator, rate.numerator),
            w_norms=np.sqrt(squares) * float(rate),
            losses=np.array(losses),
            wrong=wrong,
        )


History = Weights | KernelScores
