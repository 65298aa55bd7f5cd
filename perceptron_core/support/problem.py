"""Checked data and settings, in floats and in whole numbers."""

import math
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from perceptron_core._exact.lattice import Lattice, distinct_rows
from perceptron_core.support import inputs
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats, Indices, Integers, fraction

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
        self.y = inputs.as_labels(y, self.size)
        self.signs = self.y.astype(np.int64)
        self.classes = inputs.classes_of(y)
        self.eta = inputs.as_rate(eta)
        self.start = inputs.as_start(start, self.features, bias)
        self.bias, self.tie, self.doubled, self.batch = bool(bias), tie, bool(doubled), batch
        self.fixed_threshold = not bias and bool(self.start[-1])
        self.has_b = self.bias or self.fixed_threshold
        self.rate = fraction(self.eta) * (2 if doubled else 1)
        """What an update multiplies yx by: η, or 2η."""
        self.most_per_update = self.size if batch else 1

        # x is counted in 1 / lattice.unit, η and b in 1 / scale, and w in 1 / weight_unit.
        self.lattice = Lattice(self.X)
        rate, unit = self.rate, self.lattice.unit
        *w, b = (fraction(value) if value else 0 for value in self.start.tolist())
        scale = math.lcm(rate.denominator, b.denominator, *((v * unit).denominator for v in w))
        self.weight_unit = scale * unit
        self.exact_eta = int(rate * scale)
        self.exact_start = [int(value * self.weight_unit) for value in (*w, b)]

    @cached_property
    def signed(self) -> Floats:
        """zᵢ for each point."""
        return self.sign(self.X, 1.0)

    def exact_signed(self, indices: Indices, dtype: DTypeLike = object) -> Integers:
        """The same for some points, in units of 1 / lattice.unit."""
        return self.sign(self.lattice.rows(indices, dtype), self.lattice.unit, indices)

    def weights_from(self, uses: Indices) -> list[int]:
        """ŵ₀ + η Σ usesᵢ zᵢ, in units of 1 / weight_unit."""
        used = uses.nonzero()[0]
        amounts = uses[used] * self.signs[used]
        b = int(amounts.sum()) * self.bias * self.lattice.unit
        sums = zip(self.exact_start, [*self.lattice.total(used, amounts), b], strict=True)
        return [start + self.exact_eta * total for start, total in sums]

    def sign(self, X: Integers, one: float, indices: Indices | slice = slice(None)) -> Integers:
        rows = np.empty((len(X), self.features + 1), X.dtype)
        y = self.signs[indices].astype(X.dtype)
        np.multiply(X.T, y, out=rows.T[:-1], order="C" if self.features < 5 else "K")  # quickest
        rows[:, -1] = y * (one * self.has_b)
        return rows

    @cached_property
    def lengths(self) -> Floats:
        """‖x̂ᵢ‖ for each point."""
        lengths: Floats = np.sqrt(np.einsum("ij,ij->i", self.X, self.X) + self.has_b)
        return lengths

    @cached_property
    def reach(self) -> float:
        """The largest ‖x̂ᵢ‖ in units of 1 / lattice.unit, and at least 1."""
        return max(float(self.lengths.max(initial=0)) * self.lattice.unit, 1)

    @cached_property
    def distinct(self) -> tuple[Indices, Indices]:
        """One index for each different (x, y), and each point's place in that list."""
        return distinct_rows(np.column_stack([self.X, self.y]))
