"""Gram matrices in whole numbers, a row at a time, and the dual form's sums over them."""

from collections.abc import Callable, Hashable
from functools import lru_cache

import numpy as np

from perceptron_core._exact.rbf import RbfGram
from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import blocks
from perceptron_core.support.lattice import rounded
from perceptron_core.support.numeric import Floats, Integers, Mask, fraction
from perceptron_core.support.problem import Problem

_CACHED_ENTRIES = 1_000_000


class Gram:
    """A linear or polynomial K(xᵢ, xⱼ), as integer multiples of 1 / unit."""

    def __init__(self, problem: Problem, kernel: Kernel) -> None:
        linear, unit = kernel.name == "linear", problem.lattice.unit**2
        self._degree = 1 if linear else int(kernel.degree)
        self._offset = fraction(0 if linear else kernel.offset) * unit
        self.unit: int = (unit * self._offset.denominator) ** self._degree
        small = problem.exact_radius < 2**31
        self._points = problem.lattice.rows(np.arange(problem.size), np.int64 if small else object)
        self._dtype: type = object
        self.diagonal = self._values(lambda block: (self._points[block] ** 2).sum(axis=1))
        if small and self.diagonal.max(initial=0) + self.unit < 2**62:
            self._dtype = np.int64
        bits = int(self.diagonal.max(initial=0)).bit_length()
        each = 200 + (bits / 60) ** 2 * 5 + problem.features * (2 if small else 150)
        self.row_cost = problem.size * each  # roughly nanoseconds

    def row(self, index: int) -> Integers:
        return self._values(lambda block: self._points[block] @ self._points[index])

    def floats(self, index: int) -> Floats:
        return rounded(self.row(index), self.unit)

    def _values(self, dots_of: Callable[[slice], Integers]) -> Integers:
        values: Integers = np.empty(len(self._points), self._dtype)
        for block in blocks(len(values), self._points.shape[1] + self._degree):
            dots: Integers = dots_of(block).astype(self._dtype)
            if self._offset:
                dots = dots * self._offset.denominator + self._offset.numerator
            values[block] = dots**self._degree
        return values


def gram_of(problem: Problem, kernel: Kernel) -> Gram | RbfGram:
    return RbfGram(problem, kernel) if kernel.name == "rbf" else Gram(problem, kernel)


class ExactSums:
    """Each point's margin yᵢ(Σⱼ αⱼyⱼGⱼᵢ + b), in whole numbers of η / gram.unit."""

    def __init__(self, problem: Problem, kernel: Kernel, most_uses: int) -> None:
        gram = Gram(problem, kernel)
        fits = (gram.diagonal.max(initial=0) + gram.unit) * (most_uses + 1) < 2**61
        dtype = np.int64 if fits else object
        y = problem.signs.astype(dtype)
        self._unit = gram.unit
        self._one = gram.unit if problem.bias else 0  # b is the weight of a constant feature, 1
        self._labels: list[int] = problem.signs.tolist()
        self.margins: Integers = np.zeros(problem.size, dtype)
        self._square = 0  # ‖ŵ‖²
        self._total = 0  # Σ αⱼyⱼ

        @lru_cache(_CACHED_ENTRIES // max(problem.size, 1))
        def change(j: int) -> Integers:
            return np.asarray((gram.row(j).astype(dtype) + self._one) * y * y[j])

        self._change = change

    def add(self, j: int, times: int) -> None:
        """Follows so many updates on point j."""
        before = self.margins.item(j)
        self.margins += self._change(j) if times == 1 else times * self._change(j)
        self._square += times * (before + self.margins.item(j))
        self._total += times * self._labels[j]

    def settle(self) -> None:
        """Ends an update. Whole numbers leave no sign in doubt, so there is nothing to do."""

    def state(self) -> Hashable:
        # α only grows, but ŵ lies in the span of the points, so the margins determine it.
        return tuple(self.margins.tolist())

    def fingerprint(self) -> Hashable:
        return self._square, self.margins.item(0), self.margins.item(-1)

    def total(self, points: Mask | slice) -> tuple[int, int]:
        """The sum of some points' margins over η, as a numerator and a denominator."""
        return sum(self.margins[points].tolist()), self._unit

    def square(self) -> float:
        """‖w‖² / η²."""
        return (self._square - self._total**2 * self._one) / self._unit
