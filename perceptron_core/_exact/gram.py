"""Gram matrices in whole numbers, a row at a time, and the dual form's sums over them."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import mul
from typing import TYPE_CHECKING

import numpy as np

from perceptron_core._exact.lattice import rounded
from perceptron_core._exact.rbf import RbfGram
from perceptron_core.support.deadline import blocks
from perceptron_core.support.numeric import Floats, Integers, Mask, fraction
from perceptron_core.support.problem import Problem

if TYPE_CHECKING:
    from perceptron_core.kernels import Kernel

_CACHED_ENTRIES = 400_000


class Gram:
    """A linear or polynomial K(xᵢ, xⱼ), as integer multiples of 1 / unit."""

    def __init__(self, problem: Problem, kernel: "Kernel") -> None:
        linear, unit = kernel.name == "linear", problem.lattice.unit**2
        self._degree = 1 if linear else int(kernel.degree)
        self._offset = fraction(0 if linear else kernel.offset) * unit
        self.unit: int = (unit * self._offset.denominator) ** self._degree
        small = problem.reach < 2**31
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


def gram_of(problem: Problem, kernel: "Kernel") -> Gram | RbfGram:
    return RbfGram(problem, kernel) if kernel.name == "rbf" else Gram(problem, kernel)


class ExactSums:
    """Σⱼ αⱼyⱼGⱼᵢ for every i, and b, in units of η / gram.unit."""

    def __init__(self, problem: Problem, kernel: "Kernel", most_uses: int) -> None:
        gram = Gram(problem, kernel)
        fits = (gram.diagonal.max(initial=0) + gram.unit) * (most_uses + 1) < 2**61
        dtype = np.int64 if fits else object
        self.values: Integers = np.zeros(problem.size, dtype)
        self.b = self._square = 0
        self._y, self._unit = problem.signs, gram.unit
        self._change = lru_cache(_CACHED_ENTRIES // max(problem.size, 1))(
            lambda j, amount: amount * gram.row(j).astype(dtype)
        )

    def add(self, j: int, amount: int) -> None:
        """Follows a change of αⱼyⱼ by this amount."""
        before = self.values.item(j)
        self.values += self._change(j, amount)
        self._square += amount * (before + self.values.item(j))

    def settle(self, b: int) -> None:
        """Ends an update, with its new b."""
        self.b = b * self._unit

    def state(self) -> Hashable:
        # α only grows, but w lies in the span of the points, so the sums determine it.
        big = self.values.dtype == object
        return tuple(self.values.tolist()) if big else self.values.tobytes(), 2 * self.b

    def total(self, points: Mask | slice) -> tuple[int, int]:
        """Σ yᵢ(Σⱼ αⱼyⱼGⱼᵢ + b) / η over some points i, as a numerator and a denominator."""
        y = self._y[points].tolist()
        return sum(map(mul, y, self.values[points].tolist())) + self.b * sum(y), self._unit

    def square(self) -> float:
        """‖w‖² / η²."""
        return self._square / self._unit
