"""The perceptron's loss for many weights at once, exactly.

L = −ŵ·Σz over the mistakes. To let floats add up Σz without rounding, each z is cut into pieces of
few bits, and the pieces are added up apart.
"""

import numpy as np

from perceptron_core._exact.signs import wrong_blocks
from perceptron_core.support.deadline import blocks, checkpoint
from perceptron_core.support.lattice import rounded
from perceptron_core.support.numeric import Floats, Indices, Integers
from perceptron_core.support.problem import Problem


def losses_of(problem: Problem, weights: Integers, unit: int) -> tuple[Indices, Floats]:
    """For each row of weights, in units of 1 / unit: the number of mistakes, and their loss."""
    width = problem.features + 1
    bits = 52 - problem.size.bit_length()
    shifts = range(0, int(2 * problem.exact_radius).bit_length(), bits)

    # The pieces stand side by side. The last column stays 1, and so counts the mistakes.
    pieces = np.ones((problem.size, len(shifts) * width + 1))
    for block in blocks(problem.size, pieces.shape[1]):
        rows = problem.exact_signed(np.arange(problem.size)[block], np.int64)
        sizes, signs = np.abs(rows), np.sign(rows)
        pieces[block, :-1] = np.hstack([((sizes >> shift) % 2**bits) * signs for shift in shifts])

    # Python's integers are slow, and are needed only where a loss might not fit into 64 bits.
    small = weights.dtype != object and len(shifts) == 1
    small = small and np.abs(weights).max() * problem.exact_radius * problem.size * width < 2**62
    dtype = np.int64 if small else object

    counts, losses = np.empty(len(weights), np.intp), np.empty(len(weights), dtype)
    for block, wrong in wrong_blocks(problem, weights):
        sums = (wrong.astype(float) @ pieces).astype(np.int64)
        totals = 0
        for place, shift in enumerate(shifts):
            checkpoint()
            totals = totals + (sums[:, place * width : (place + 1) * width].astype(dtype) << shift)
        counts[block] = sums[:, -1]
        losses[block] = -(weights[block] * totals).sum(axis=1)
    return counts, rounded(losses, unit * problem.lattice.unit)
