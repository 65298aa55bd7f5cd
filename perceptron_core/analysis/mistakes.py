"""Which points are wrong at each step, by the same test that training uses."""

import numpy as np

from perceptron_core._exact.history import Bits
from perceptron_core._exact.signs import wrong_blocks
from perceptron_core.run import EVERY_STEP, Run
from perceptron_core.support.numeric import Indices, Integers
from perceptron_core.support.problem import Problem


def mistakes_at(run: Run, step: int) -> Indices:
    """The indices of the points with y(w·x + b) ≤ 0 at one step, or wrong by the run's tie rule.

    Args:
        run: The result of `train`.
        step: How many updates have been made.

    >>> from perceptron_core import train
    >>> mistakes_at(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), 4).tolist()
    [0, 1]
    """
    return run.wrong_at(step)


def mistake_bits(run: Run) -> Bits:
    """One row for each step k = 0 … updates, and one bit for each point, lowest bit first."""
    return run.history.mistake_bits(EVERY_STEP)


def mistake_counts(problem: Problem, weights: Integers) -> Indices:
    """How many points each row of whole-number weights gets wrong."""
    packed = (np.packbits(wrong, axis=1) for _, wrong in wrong_blocks(problem, weights))
    return np.concatenate([np.bitwise_count(bits).sum(axis=1, dtype=np.intp) for bits in packed])
