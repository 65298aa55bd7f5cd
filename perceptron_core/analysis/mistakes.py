"""Which points are wrong at each step, by the same test that training uses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from perceptron_core._exact import scan
from perceptron_core.primal import is_mistake
from perceptron_core.support.deadline import blocks
from perceptron_core.support.numeric import Indices, Integers, Mask
from perceptron_core.support.problem import Problem

if TYPE_CHECKING:
    from perceptron_core.run import Run


def mistakes_at(run: Run, step: int) -> Indices:
    """The indices of the points with y(w·x + b) ≤ 0 at one step, or wrong by the run's tie rule.

    Args:
        run: The result of `train`.
        step: How many updates have been made.

    >>> from perceptron_core import train
    >>> mistakes_at(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), 4).tolist()
    [0, 1]
    """
    if not run.linear:
        return np.unpackbits(run.dual_history.wrong[step], bitorder="little").nonzero()[0]
    _, wrong = next(wrong_blocks(run.problem, run.exact_weights[[step]]))
    return np.flatnonzero(wrong[0])


def mistake_bits(run: Run) -> NDArray[np.uint8]:
    """One row for each step k = 0 … updates, and one bit for each point, lowest bit first."""
    if not run.linear:
        return run.dual_history.wrong
    bits = np.empty((run.updates + 1, (run.problem.size + 7) // 8), np.uint8)
    for block, wrong in wrong_blocks(run.problem, run.exact_weights):
        bits[block] = np.packbits(wrong, axis=1, bitorder="little")
    return bits


def batches(run: Run) -> Iterator[NDArray[np.uint8]]:
    """The points that a batch run used, in blocks of rows of 0s and 1s: one row for each update."""
    bits = mistake_bits(run)[:-1]
    for block in blocks(len(bits), bits.shape[1] // 8):
        yield np.unpackbits(bits[block], axis=1, count=run.problem.size, bitorder="little")


def mistake_counts(problem: Problem, weights: Integers) -> Indices:
    """How many points each row of whole-number weights gets wrong."""
    packed = (np.packbits(wrong, axis=1) for _, wrong in wrong_blocks(problem, weights))
    return np.concatenate([np.bitwise_count(bits).sum(axis=1, dtype=np.intp) for bits in packed])


def wrong_blocks(problem: Problem, weights: Integers) -> Iterator[tuple[slice, Mask]]:
    """For each block of rows of weights, which points each row gets wrong."""
    return scan.wrong_blocks(problem, is_mistake, weights)
