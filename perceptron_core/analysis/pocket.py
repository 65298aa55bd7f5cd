"""Two ways to get a usable line from a run that never settles."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_core.analysis.mistakes import mistake_counts
from perceptron_core.support.deadline import blocks
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats, Indices, Integers

if TYPE_CHECKING:
    from perceptron_core.run import Run


class Pocket(NamedTuple):
    """One entry for each step k = 0 … updates."""

    weights: Floats
    mistakes: Indices
    step: Indices
    """The step whose weights are in the pocket."""


class Averaged(NamedTuple):
    """One entry for each step k = 0 … updates."""

    weights: Floats
    mistakes: Indices


def pocket(run: Run) -> Pocket:
    """The earliest weights so far with the fewest mistakes (Gallant's pocket algorithm).

    Args:
        run: The result of `train`, without a kernel.

    >>> from perceptron_core import train
    >>> xor = train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> pocket(xor).mistakes.tolist(), pocket(xor).step.tolist()
    ([4, 2, 2, 2, 2], [0, 1, 1, 1, 1])
    """
    return best_so_far(run.weights, mistake_counts(run.problem, run.exact_weights))


def best_so_far(weights: Floats, mistakes: Indices) -> Pocket:
    """The pocket, given each step's weights and number of mistakes."""
    fewest = np.minimum.accumulate(mistakes)
    step = np.searchsorted(-fewest, -fewest)
    return Pocket(weights[step], fewest, step)


def averaged(run: Run) -> Averaged:
    """The mean of ŵ after each visit, up to and including the visit that made update k.

    So each ŵ counts for as long as it survived (Freund and Schapire's averaged perceptron).

    Args:
        run: The result of `train`, in the cyclic order and without a kernel or picks.

    >>> from perceptron_core import train
    >>> xor = train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> averaged(xor).weights[-1].tolist()
    [0.25, 0.5, 0.0]
    """
    if not run.cyclic:
        raise InputError("Averaging counts visits, so it needs the cyclic order and no picks.")
    totals = summed_weights(run)
    visits = np.append(1, run.gaps.cumsum(dtype=np.int64))[:, None].astype(object)
    means = np.empty(totals.shape)
    for block in blocks(*totals.shape):
        means[block] = totals[block] / (visits[block] * run.problem.weight_unit)
    return Averaged(means, mistake_counts(run.problem, totals))


def summed_weights(run: Run) -> Integers:
    """The exact sum of ŵ over the visits up to each update. Step 0 has the start itself."""
    before, after = run.exact_weights[:-1], run.exact_weights[1:]
    gaps = run.gaps[:, None].astype(np.int64)
    totals, total = np.empty(run.exact_weights.shape, object), 0
    totals[0] = run.exact_weights[0].tolist()
    for block in blocks(*after.shape):
        # Each gap is some visits that leave ŵₖ₋₁ alone, then the one that makes ŵₖ.
        sums = total + (before[block].astype(object) * (gaps[block] - 1) + after[block]).cumsum(0)
        totals[1:][block], total = sums, sums[-1]
    return totals
