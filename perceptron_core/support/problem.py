"""Checked data and settings, in floats and in whole numbers."""

import math
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from perceptron_core.support import inputs
from perceptron_core.support.errors import InputError
from perceptron_core.support.labels import as_labels
from perceptron_core.support.lattice import Lattice, distinct_rows
from perceptron_core.support.numeric import Floats, Indices, Integers, Mask, fraction

Tie = Literal["mistake", "positive", "negative"]
TIES: tuple[Tie, ...] = get_args(Tie)


class Problem:
    """The augmented form is x̂ = (x, 1), or (x, 0) where there is no b; ŵ = (w, b); zᵢ = yᵢx̂ᵢ."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        eta: float = 1.0,
        start: ArrayLike | None = None,
        bias: bool = True,
        tie: Tie = "mistake",
        doubled: bool = False,
        batch: bool = False,
    ) -> None:
        if tie not in TIES:
            raise InputError("The tie must be mistake, positive or negative, not {tie}.", tie=tie)
        self.X = inputs.as_points(X)
        self.size: int = len(self.X)
        self.features: int = self.X.shape[1]
        self.y, self.classes = as_labels(y, self.size)
        """Each label as ±1, and the two labels as they were given: the negative, the positive."""
        self.signs = self.y.astype(np.int64)
        self.eta = inputs.as_rate(eta)
        self.start = inputs.as_start(start, self.features, bias)
        self.bias = bool(bias)
        self.tie = tie
        self.batch = batch
        self.fixed_threshold = not bias and bool(self.start[-1])
        self.has_b = self.bias or self.fixed_threshold
        self.rate = fraction(self.eta) * (2 if doubled else 1)
        """What an update multiplies yx by: η, or 2η."""
        self.most_per_update = self.size if batch else 1

        # x is counted in units of 1 / lattice.unit, and ŵ in units of 1 / weight_unit. The second
        # is chosen so that the start and every step ηz are whole numbers.
        self.lattice = Lattice(self.X)
        unit = self.lattice.unit
        first = [fraction(value) if value else 0 for value in self.start.tolist()]
        scale = math.lcm(self.rate.denominator, *((value * unit).denominator for value in first))
        self.weight_unit = scale * unit
        self.exact_eta = int(self.rate * scale)
        self.exact_start = [int(value * self.weight_unit) for value in first]

    @cached_property
    def loses_ties(self) -> Mask:
        """For each point, whether a score of exactly 0 makes it a mistake."""
        if self.tie == "mistake":
            return np.ones(self.size, dtype=bool)
        return self.y < 0 if self.tie == "positive" else self.y > 0

    @cached_property
    def signed(self) -> Floats:
        """zᵢ for each point."""
        return self.sign(self.X, 1.0)

    def exact_signed(self, indices: Indices, dtype: DTypeLike = object) -> Integers:
        """The same for some points, in units of 1 / lattice.unit."""
        return self.sign(self.lattice.rows(indices, dtype), self.lattice.unit, indices)

    def moved(self, weights: list[int], uses: Indices) -> list[int]:
        """ŵ + η Σ usesᵢ zᵢ, in units of 1 / weight_unit."""
        used = uses.nonzero()[0]
        amounts = uses[used] * self.signs[used]
        b = int(amounts.sum()) * self.lattice.unit if self.bias else 0
        totals = [*self.lattice.total(used, amounts), b]
        return [old + self.exact_eta * total for old, total in zip(weights, totals, strict=True)]

    def sign(self, X: Integers, one: float, indices: Indices | slice = slice(None)) -> Integers:
        """Each row with `one` added at its end, times its label."""
        rows = np.empty((len(X), self.features + 1), X.dtype)
        y = self.signs[indices].astype(X.dtype)
        order: Literal["C", "K"] = "C" if self.features < 5 else "K"  # whichever NumPy does sooner
        np.multiply(X.T, y, out=rows.T[:-1], order=order)
        rows[:, -1] = y * (one if self.has_b else 0)
        return rows

    @cached_property
    def lengths(self) -> Floats:
        """‖x̂ᵢ‖ for each point."""
        lengths: Floats = np.sqrt(np.einsum("ij,ij->i", self.X, self.X) + self.has_b)
        return lengths

    @cached_property
    def exact_radius(self) -> float:
        """The largest ‖x̂ᵢ‖ in units of 1 / lattice.unit, and at least 1."""
        return max(float(self.lengths.max(initial=0)) * self.lattice.unit, 1)

    @cached_property
    def distinct(self) -> tuple[Indices, Indices]:
        """One index for each different (x, y), and each point's place in that list."""
        return distinct_rows(np.column_stack([self.X, self.y]))
