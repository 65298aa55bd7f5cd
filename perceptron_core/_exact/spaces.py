"""The vectors zᵢ = yᵢx̂ᵢ as the margin search sees them: in floats, and by exact inner products."""

from typing import Protocol

import numpy as np

from perceptron_core._exact.budget import Budget
from perceptron_core._exact.gram import gram_of
from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import blocks, paced
from perceptron_core.support.lattice import direction, rounded, rounding_slack
from perceptron_core.support.numeric import Floats, Indices, Integers
from perceptron_core.support.problem import Problem

_BATCH, _MOST_BATCHES = 16, 400


class Space(Protocol):
    vectors: Floats
    unit: int
    """Exact inner products are integer multiples of 1 / unit."""
    longest: tuple[int, int]
    """The point with the largest zᵢ·zᵢ, and that value."""

    def products(self, support: Indices, budget: Budget) -> Integers:
        """zᵢ·zⱼ for i and j in the support."""

    def scores(self, support: Indices, amounts: Integers, at: Indices, budget: Budget) -> Integers:
        """zᵢ·p for i in `at`, where p = Σ amountsⱼ zⱼ over the support."""

    def lowest_candidates(self, support: Indices, amounts: Integers) -> Indices:
        """Some points, among which is one with the lowest zᵢ·p."""


class InputSpace:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._rows = problem, problem.exact_signed
        self._slack = rounding_slack(problem.features + 1)
        self.vectors, self.unit = problem.signed, problem.lattice.unit**2
        self.longest = self._longest()

    def products(self, support: Indices, budget: Budget) -> Integers:
        each = self.vectors.shape[1] * _product_cost(np.ones(1), self.unit)
        budget.spend(len(support) * (2e4 + (len(support) + 1) * each))
        rows = self._rows(support)
        return np.vstack([rows[part] @ rows.T for part in blocks(len(rows), rows.size)])

    def point(self, support: Indices, amounts: Integers) -> Integers:
        parts = blocks(len(support), self.vectors.shape[1])
        return np.asarray(sum(amounts[part] @ self._rows(support[part]) for part in parts))

    def scores(self, support: Indices, amounts: Integers, at: Indices, budget: Budget) -> Integers:
        width = self.vectors.shape[1]
        budget.spend(2e4 + (len(support) + len(at)) * width * _product_cost(amounts, self.unit))
        point = self.point(support, amounts)
        return np.concatenate([self._rows(at[part]) @ point for part in blocks(len(at), width)])

    def lowest_candidates(self, support: Indices, amounts: Integers) -> Indices:
        towards = direction(self.point(support, amounts))
        floats = self.vectors @ towards
        doubt = self._slack * float(np.linalg.norm(towards)) * self._problem.lengths
        near = floats - doubt <= (floats + doubt).min()
        return self._one_of_each(near.nonzero()[0]) if towards.any() else support[:1]

    def _longest(self) -> tuple[int, int]:
        lengths = self._problem.lengths
        at = self._one_of_each((lengths >= lengths.max() * (1 - self._slack)).nonzero()[0])
        parts = blocks(len(at), self.vectors.shape[1])
        exact = np.concatenate([(self._rows(at[part]) ** 2).sum(axis=1) for part in parts])
        return int(at[exact.argmax()]), exact.max()

    def _one_of_each(self, points: Indices) -> Indices:
        return points if len(points) < 500 else np.intersect1d(points, self._problem.distinct[0])


class FeatureSpace:
    def __init__(self, problem: Problem, kernel: Kernel) -> None:
        self.gram, self._y = gram_of(problem, kernel), problem.signs
        self.unit = self.gram.unit
        self._bias = self.unit * problem.bias
        squares = rounded(self.gram.diagonal + self._bias, self.unit)
        self.vectors = _coordinates(problem, kernel, squares)
        self.longest = int(self.gram.diagonal.argmax()), self.gram.diagonal.max() + self._bias

    def products(self, support: Indices, budget: Budget) -> Integers:
        one = np.ones(1, dtype=object)
        return np.array([self.scores(j, one, support, budget) for j in support[:, None]])

    def scores(self, support: Indices, amounts: Integers, at: Indices, budget: Budget) -> Integers:
        each = self.gram.row_cost + len(at) * _product_cost(amounts, self.unit)
        budget.spend(len(support) * (each + 3e4))
        signed = amounts * self._y[support]
        total = np.full(len(at), self._bias * signed.sum(), dtype=object)
        for j, amount in paced(zip(support.tolist(), signed, strict=True), 1):
            total += amount * self.gram.row(j)[at].astype(object)
        return np.asarray(total * self._y[at])

    def lowest_candidates(self, support: Indices, amounts: Integers) -> Indices:
        return np.arange(len(self.vectors))


def _coordinates(problem: Problem, kernel: Kernel, left: Floats) -> Floats:
    """Vectors with the zᵢ's inner products, by a pivoted Cholesky factor. `left` is ‖zᵢ‖²."""
    X, y, noise = problem.X, problem.y, problem.size * 1e-16 * left.max()
    factor, rank = np.zeros((problem.size, problem.size)), 0
    for _ in paced(range(_MOST_BATCHES), 1):
        if left.max() <= noise:
            break
        batch, done = np.argsort(-left)[:_BATCH], rank
        rows = (kernel.matrix(X[batch], X) + problem.bias) * np.outer(y[batch], y)
        rows -= factor[batch, :done] @ factor[:, :done].T
        used = np.zeros(len(batch), dtype=bool)
        for place, (pivot, row) in enumerate(zip(batch, rows, strict=True)):
            if left[pivot] > max(noise, left.max() / 10):
                row -= np.dot(rows[used, pivot], rows[used])
                row /= np.sqrt(left[pivot])
                left -= row**2
                left[pivot], used[place] = 0, True
        rank += int(used.sum())
        factor[:, done:rank] = rows[used].T
    return factor[:, : max(rank, 1)]


def _product_cost(amounts: Integers, unit: int) -> float:
    return 150 + int(amounts.max()).bit_length() * (unit.bit_length() + 60) / 500
