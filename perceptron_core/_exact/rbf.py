"""The RBF kernel K = exp(−q), q = ‖x − z‖² / 2σ², with signs that can be trusted.

A small σ makes K underflow, and a large one makes sums of K cancel. So a score is kept as a
whole number plus a float with its own exponent and a bound on its error. A score that the bound
leaves in doubt is worked out afresh. It is 0 only if the terms of each exact distance cancel
(Lindemann–Weierstrass); otherwise enough digits show its sign.
"""

from collections.abc import Hashable
from decimal import Context, Decimal, localcontext
from functools import lru_cache

import numpy as np

from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import blocks, checkpoint, paced
from perceptron_core.support.lattice import EPSILON, distinct_rows, rounding_slack
from perceptron_core.support.numeric import Floats, Integers, Mask
from perceptron_core.support.problem import Problem

_NEAR = 0.5  # below this q, K is 1 + expm1(−q), which keeps the digits that tell points apart
_FARTHEST = 1e9  # beyond this q, a float cannot even hold the exponent well enough
_CLEAR = 1e4  # a score this many times its error has a certain sign and several right digits
_DIGITS = (30, 80, 240)
_ALLOWANCE, _PER_UPDATE = 100_000, 50  # exponentials of 30 digits, each some 20 µs
_SCALE_STEP = 100  # coarse scales seldom change
_NO_TERMS = 1e300
_CACHED_ENTRIES = 700_000


class SignInDoubt(ArithmeticError):
    """Rounding would decide whether a point is a mistake."""


class RbfGram:
    """K(xᵢ, xⱼ). As integer multiples of 1 / unit, each is off by about 1e-16 × (1 − K)."""

    unit = 2**62

    def __init__(self, problem: Problem, kernel: Kernel) -> None:
        self._X, self._width = np.ascontiguousarray(problem.X.T), 2 * kernel.sigma**2
        with localcontext(Context(prec=20)):  # what floats lost of the decimals that were typed
            values, places = np.unique(self._X.ravel(), return_inverse=True)
            lost = [float(Decimal(repr(v)) - Decimal(v)) for v in paced(values.tolist(), 200)]
        self._lost = np.array(lost)[places].reshape(self._X.shape)
        self.diagonal = np.full(problem.size, self.unit, dtype=object)
        self.row_cost = problem.size * (100 + 5 * problem.features)  # roughly nanoseconds

    def exponents(self, i: int) -> Floats:
        gaps = (self._X - self._X[:, i, None]) + (self._lost - self._lost[:, i, None])
        exponents: Floats = np.einsum("ji,ji->i", gaps, gaps) / self._width
        return exponents

    def floats(self, i: int) -> Floats:
        return np.exp(-self.exponents(i))

    def row(self, i: int) -> Integers:
        return self.unit + np.ldexp(np.expm1(-self.exponents(i)), 62).astype(np.int64)


class RbfSums:
    """Each point's margin yᵢ(Σⱼ αⱼyⱼKⱼᵢ + b), in units of η.

    It is kept as whole + part × exp(−scale), and `part` is right to within `error`. b is inside
    `whole`, since it often cancels all but the last digits of the sum.
    """

    def __init__(self, problem: Problem, kernel: Kernel) -> None:
        self._problem = problem
        self._gram = RbfGram(problem, kernel)
        self._sigma = kernel.sigma
        self._slack = rounding_slack(problem.features + 100)
        self._dtype = np.int64 if problem.exact_radius < 2**30 else object

        # Points may share a spot. They then share a score too.
        self._firsts, self._spots = distinct_rows(problem.X)
        self._amounts = np.zeros(len(self._firsts), np.int64)  # Σ αy on each spot
        self._b = 0

        self._sums = np.zeros((3, problem.size))
        self._whole, self._part, self._error = self._sums
        self._scale = np.full(problem.size, _NO_TERMS)
        self._size = np.zeros(problem.size)  # exp(−scale)
        self._scaled = True
        """Whether any scale is above 0. With a usual σ, none is after the first few updates."""
        self._change = lru_cache(_CACHED_ENTRIES // max(problem.size, 1))(self._change_by)
        self._allowance = float(_ALLOWANCE)

        self.margins = np.zeros(problem.size)
        """Each has the sign of its point's margin, even where that underflows."""
        self._true_margins = self.margins

    def add(self, j: int, times: int) -> None:
        """Follows so many updates on point j."""
        self._sums += self._change(j, times)
        self._error += EPSILON * np.abs(self._part)
        amount = times * self._problem.signs.item(j)
        self._amounts[self._spots.item(j)] += amount
        self._b += amount if self._problem.bias else 0
        self._allowance += _PER_UPDATE

    def settle(self) -> None:
        """Ends an update, and makes every sign certain."""
        if self._scaled:
            self._true_margins = self._whole + self._part * self._size
            size = np.where(self._whole, self._size, 1.0)  # a part on its own is not scaled down
            self.margins = self._whole + self._part * size
            error = self._error * size
        else:
            self.margins = self._true_margins = self._whole + self._part
            error = self._error
        doubtful = np.abs(self.margins) < _CLEAR * error
        if np.count_nonzero(doubtful):
            self._true_margins = self._true_margins.copy()
            for spot in set(self._spots[doubtful].tolist()):
                self._work_out(spot)

    def _change_by(self, j: int, times: int) -> Floats:
        """What updates on point j add to whole, part and error, at scales that can hold it."""
        q = self._gram.exponents(j)
        near = q < _NEAR
        if self._scaled:
            self._make_room(q)
        part = np.where(near, np.expm1(-q), _exp(self._scale - q))
        amounts = times * self._problem.y.item(j) * self._problem.y
        whole = near + float(self._problem.bias)
        error = times * self._slack * (1 + q) * np.abs(part)
        return np.array([amounts * whole, amounts * part, error])

    def _make_room(self, q: Floats) -> None:
        """Lowers each point's scale, if need be, until a term of exp(−q) is at most 1 in it."""
        needed = np.where(q == 0, _NO_TERMS, np.floor(q / _SCALE_STEP) * _SCALE_STEP)
        if np.count_nonzero(needed < self._scale):
            scale = np.minimum(needed, self._scale)
            shrink = _exp(scale - self._scale)
            self._part *= shrink
            self._error *= shrink
            self._error += 1e3 * EPSILON * np.abs(self._part) * (shrink < 1)
            self._set_scale(slice(None), scale)

    def _set_scale(self, points: Mask | slice, scale: Floats | float) -> None:
        if (self._scale[points] != scale).any():
            self._scale[points] = scale
            self._size = _exp(-self._scale) * (self._scale < 700)
            self._scaled = bool(self._scale.any())
            self._change.cache_clear()

    def _work_out(self, spot: int) -> None:
        here = self._spots == spot
        squares, amounts = self._terms(spot)
        self._allowance -= 1
        if not squares:
            self._part[here] = self._error[here] = 0
            self.margins[here] = self._true_margins[here] = 0
            self._set_scale(here, _NO_TERMS)
            return
        for digits in _DIGITS:
            with localcontext(Context(prec=digits + 15)):
                width = 2 * (Decimal(repr(float(self._sigma))) * self._problem.lattice.unit) ** 2
                scale, total = float(squares[0] / width), Decimal(0)
                if scale > _FARTHEST:
                    break
                for square, amount in paced(zip(squares, amounts, strict=True), 5):
                    if (q := square / width - Decimal(scale)) > 3 * digits:
                        break
                    self._allowance -= (digits / 30) ** 2
                    total += amount * (-q).exp()
                if self._allowance < 0:
                    break
                if abs(total).scaleb(digits - 12) > sum(map(abs, amounts)):
                    self._restart(here, total, scale)
                    return
        raise SignInDoubt

    def _terms(self, spot: int) -> tuple[list[int], list[int]]:
        """The squared distances that do not cancel, nearest first, and Σαy at each. b is at 0."""
        checkpoint()
        used = self._amounts.nonzero()[0]
        centre = self._problem.lattice.rows(self._firsts[[spot]], self._dtype)
        squares = [np.zeros(1, self._dtype)]
        for block in blocks(len(used), centre.size):
            gaps = self._problem.lattice.rows(self._firsts[used[block]], self._dtype) - centre
            squares.append((gaps * gaps).sum(axis=1))
        distinct, places = np.unique(np.concatenate(squares), return_inverse=True)
        amounts = np.bincount(places, np.append(self._b, self._amounts[used])).astype(np.int64)
        return distinct[amounts != 0].tolist(), amounts[amounts != 0].tolist()

    def _restart(self, here: Mask, total: Decimal, scale: float) -> None:
        """Goes on from a score that is known to be total × exp(−scale)."""
        y = self._problem.y[here]
        score = total * Decimal(-scale).exp()
        whole = int(self._whole[here][0] * y[0])
        part = float(total)
        if whole:
            part, scale = float(score - whole), 0.0
        self.margins[here] = y * float(total)
        self._true_margins[here] = y * float(score)
        self._part[here] = y * part
        self._error[here] = EPSILON * abs(part)
        self._set_scale(here, scale)

    def state(self) -> Hashable:
        # Different spots are independent in the feature space, so these sums determine w and b.
        return self._amounts.tobytes()

    def fingerprint(self) -> Hashable:
        return hash(self.state())

    def total(self, points: Mask | slice) -> tuple[int, int]:
        """The sum of some points' margins over η, as a numerator and a denominator."""
        return float(self._true_margins[points].sum()).as_integer_ratio()

    def square(self) -> float:
        """‖w‖² / η², or NaN if it is lost in rounding."""
        firsts, y = self._firsts, self._problem.y[self._firsts]
        weights = self._amounts * self._size[firsts]
        square = self._amounts @ (y * self._whole[firsts] - self._b)
        square += weights @ (y * self._part[firsts])
        error = np.abs(weights) @ self._error[firsts]
        return float(square) if square >= 1e3 * error else np.nan


def _exp(values: Floats) -> Floats:
    """Stops at 1e-304, far below any error bound, because subnormal floats are slow."""
    return np.exp(np.minimum(np.maximum(values, -700), 0))
