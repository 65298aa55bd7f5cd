"""The point p of the convex hull of the zᵢ that is nearest the origin. γ is its length.

Floats propose and integers check. Where floats are fooled, Wolfe's nearest-point algorithm
finishes the job in exact arithmetic. Each stage has a fixed budget.
"""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_core._exact.budget import Budget, OverBudget
from perceptron_core._exact.guess import Guess
from perceptron_core._exact.spaces import Space
from perceptron_core.support.deadline import paced
from perceptron_core.support.lattice import rounded, whole
from perceptron_core.support.numeric import Indices, Integers

_SMALL_SUPPORT = 12  # up to here the exact optimum costs next to nothing
_CHECK_SECONDS, _EXACT_SECONDS = 2.0, 1.5
_SHARE_BITS = 120


@dataclass(frozen=True)
class Nearest:
    """p = Σ amountsⱼ zⱼ / Σ amounts over the support, with exact facts about it."""

    support: Indices
    amounts: Integers
    square: Fraction
    """p·p, which is at least γ². If it is 0, nothing separates the data."""
    lowest: Fraction
    """min zᵢ·p. If it is positive, p separates the data."""
    lowest_index: int
    scores: Integers
    """zᵢ·p × Σ amounts × space.unit for the points that were looked at: under a kernel, all."""

    @property
    def tight(self) -> bool:
        """Whether p is optimal to nine digits or better."""
        return self.square - self.lowest <= self.square / 10**9


def nearest_point(space: Space, guess: Guess) -> Nearest | None:
    """The best p that the budgets allow, or None if not even the guess could be checked."""
    proposal, small = None, len(guess.support) <= _SMALL_SUPPORT
    if small and (exact := _wolfe(space, guess.support)):
        return exact
    with suppress(OverBudget):
        budget = Budget(_CHECK_SECONDS)
        proposal = _examine(space, guess.support, _polish(space, guess, budget), budget)
    if small or (proposal and proposal.tight):
        return proposal
    return _wolfe(space, guess.support) or proposal


def _examine(space: Space, support: Indices, amounts: Integers, budget: Budget) -> Nearest:
    budget.spend(space.vectors.size + 20 * len(space.vectors))
    both = np.concatenate([support, space.lowest_candidates(support, amounts)])
    at = np.bincount(both).nonzero()[0]  # np.union1d would import numpy.ma, which is slow
    scores = space.scores(support, amounts, at, budget)
    unit = amounts.sum() * space.unit
    square = Fraction(int(amounts @ scores[at.searchsorted(support)]), amounts.sum() * unit)
    lowest = Fraction(scores.min(), unit)
    return Nearest(support, amounts, square, lowest, int(at[scores.argmin()]), scores)


def _polish(space: Space, guess: Guess, budget: Budget) -> Integers:
    """Refines the shares from exact residuals until the support points score alike."""
    support, shares, inverse = guess
    amounts = whole(shares, _SHARE_BITS) + 1
    for _ in range(4):
        scores = space.scores(support, amounts, support, budget)
        level = amounts @ scores // amounts.sum()
        if np.abs(level - scores).max() * 10**13 <= level:
            break
        residual = rounded(level - scores, space.unit << _SHARE_BITS)
        better = amounts + whole(inverse @ (residual @ inverse), _SHARE_BITS)
        if (better <= 0).any():
            break
        amounts = better
    return amounts


def _wolfe(space: Space, support: Indices) -> Nearest | None:
    """The exact optimum, starting from a guessed support; None if that takes too much work."""
    budget, bits = Budget(_EXACT_SECONDS), space.longest[1].bit_length()
    shares: Integers | None = None
    with suppress(OverBudget):
        while True:
            size = len(support)
            budget.spend(size**3 * (30 + (size * bits / 60) ** 2) + 2e5)
            amounts = _affine_minimum(space.products(support, budget))
            if (amounts > 0).all():
                found = _examine(space, support, amounts, budget)
                if found.lowest >= found.square:
                    return found
                support = np.append(support, found.lowest_index)
                shares = np.append(amounts, 0) * Fraction(1, amounts.sum())
            elif shares is None:
                support = support[amounts > 0]
            else:
                # Move towards the affine minimum until a share reaches 0, and drop that point.
                total = amounts.sum()
                pairs = [
                    (a, Fraction(b, total)) for a, b in paced(zip(shares, amounts, strict=True), 1)
                ]
                reach = min(a / (a - b) for a, b in paced(pairs, 1) if b <= 0)
                moved = np.array([a + reach * (b - a) for a, b in paced(pairs, 1)])
                support, shares = support[moved > 0], moved[moved > 0]
    return None


def _affine_minimum(products: Integers) -> Integers:
    """Solves (G + 11ᵀ)μ = 1 up to a positive factor, by Bareiss's fraction-free elimination.

    Points that depend affinely on earlier ones get 0.
    """
    size = len(products)
    rows = np.column_stack([products + 1, np.ones(size, dtype=object)])
    pivots, last = [], 1
    for k in range(size):
        if rows[k, k]:
            for i in paced(range(k + 1, size), 1):  # by symmetry the upper triangle is enough
                rows[i, i:] = (rows[k, k] * rows[i, i:] - rows[k, i] * rows[k, i:]) // last
            pivots.append(k)
            last = rows[k, k]
    amounts = np.zeros(size, dtype=object)
    for k in paced(reversed(pivots), 1):
        amounts[k] = (last * rows[k, -1] - rows[k, k:-1] @ amounts[k:]) // rows[k, k]
    return amounts
