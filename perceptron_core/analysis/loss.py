"""The perceptron's loss at every step."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_core._exact.lattice import rounded
from perceptron_core.analysis.mistakes import wrong_blocks
from perceptron_core.support.deadline import blocks, paced
from perceptron_core.support.numeric import Floats, Indices, Integers
from perceptron_core.support.problem import Problem

if TYPE_CHECKING:
    from perceptron_core.run import Run


class Loss(NamedTuple):
    """One value for each step k = 0 … updates."""

    mistakes: Indices
    loss: Floats
    """L = −Σ y(w·x + b) over the mistakes."""
    distance: Floats
    """L / ‖w‖, the mistakes' total distance to the line; NaN where w = 0."""


def loss(run: Run) -> Loss:
    """The number of mistakes, L = −Σ y(w·x + b) over them, and L / ‖w‖, at each step.

    Args:
        run: The result of `train`.

    >>> from perceptron_core import train
    >>> loss(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])).loss.tolist()
    [0.0, 7.0, 4.0, 1.0, 4.0, 5.0, 2.0, 0.0]
    """
    if run.linear:
        counts, losses = _linear_loss(run.problem, run.exact_weights)
    else:
        counts = np.bitwise_count(run.dual_history.wrong).sum(axis=1, dtype=np.intp)
        losses = run.dual_history.losses
    norms = run.w_norms
    distance = np.divide(losses, norms, out=np.full_like(losses, np.nan), where=norms > 0)
    return Loss(counts, losses, distance)


def _linear_loss(problem: Problem, weights: Integers) -> tuple[Indices, Floats]:
    # L = −ŵ·Σz over the mistakes. Σz is exact in floats once z is cut into pieces of few bits.
    bits, width = 52 - problem.size.bit_length(), problem.features + 1
    shifts = range(0, int(2 * problem.reach).bit_length(), bits)
    columns = np.ones((problem.size, len(shifts) * width + 1))
    for block in blocks(problem.size, columns.shape[1]):
        rows = problem.exact_signed(np.arange(problem.size)[block], np.int64)
        sizes, signs = np.abs(rows), np.sign(rows)
        columns[block, :-1] = np.hstack([(sizes >> s & 2**bits - 1) * signs for s in shifts])

    # Python's integers are needed only where a loss might not fit into 64 bits.
    small = weights.dtype != object and len(shifts) == 1
    small = small and np.abs(weights).max() * problem.reach * problem.size * width < 2**62
    dtype = np.int64 if small else object
    counts, losses = np.empty(len(weights), np.intp), np.empty(len(weights), dtype)
    for block, wrong in wrong_blocks(problem, weights):
        sums = (wrong.astype(float) @ columns).astype(np.int64)
        pieces = (sums[:, n * width : (n + 1) * width].astype(dtype) for n in range(len(shifts)))
        totals = sum(piece << shift for piece, shift in zip(paced(pieces, 1), shifts, strict=True))
        counts[block], losses[block] = sums[:, -1], -(weights[block] * totals).sum(axis=1)
    return counts, rounded(losses, problem.weight_unit * problem.lattice.unit)
