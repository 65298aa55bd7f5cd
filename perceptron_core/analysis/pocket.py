"""Two ways to get a usable line from a run that never settles."""

from typing import NamedTuple

import numpy as np

from perceptron_core.analysis.mistakes import mistake_counts
from perceptron_core.run import Run
from perceptron_core.support.deadline import blocks
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import MAX_UPDATES, as_count
from perceptron_core.support.numeric import Floats, Indices, Integers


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


def averaged(run: Run, epochs: int | None = None) -> Averaged:
    """The mean of ŵ after each visit, up to and including the visit that made update k.

    So each ŵ counts for as long as it survived (Freund and Schapire's averaged perceptron).

    Args:
        run: The result of `train`, in the cyclic order and without a kernel or picks.
        epochs: The last entry is then the mean over exactly so many passes, clean ones included.
            Any updates after those passes get no entry.

    >>> from perceptron_core import train
    >>> xor = train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> averaged(xor).weights[-1].tolist()
    [0.25, 0.5, 0.0]
    >>> averaged(train([[2, 5], [3, 1], [9, 6], [12, 5]], [1, -1, 1, -1]), 100).weights[-1].tolist()
    [-9.0525, 17.5825, 1.9425]
    """
    if not run.cyclic:
        raise InputError("Averaging counts visits, so it needs the cyclic order and no picks.")
    totals = summed_weights(run.exact_weights, run.gaps)
    visits = np.append(0, run.gaps.cumsum(dtype=np.int64)).astype(object)
    if epochs is not None:
        wanted = as_count(epochs, "epochs", MAX_UPDATES) * run.problem.size
        if not wanted:
            raise InputError("Averaging needs at least one pass over some points.")
        total = _sum_over_visits(run, totals, visits, wanted)
        kept = np.count_nonzero(visits <= wanted)
        totals, visits = totals[:kept], visits[:kept]
        totals[-1], visits[-1] = total, wanted

    counts = np.maximum(visits, 1)[:, None]
    means = np.empty(totals.shape)
    for block in blocks(*totals.shape):
        means[block] = totals[block] / (counts[block] * run.weight_unit)
    return Averaged(means, mistake_counts(run.problem, totals))


def summed_weights(weights: Integers, gaps: Indices) -> Integers:
    """The exact sum of ŵ over the visits up to each update. Step 0 has the start itself."""
    before, after = weights[:-1], weights[1:]
    idle = gaps[:, None].astype(np.int64) - 1
    totals, total = np.empty(weights.shape, object), 0
    totals[0] = weights[0].tolist()
    for block in blocks(*after.shape):
        # Each gap is some idle visits that leave ŵₖ₋₁ alone, then the one that makes ŵₖ.
        sums = total + (before[block].astype(object) * idle[block] + after[block]).cumsum(axis=0)
        totals[1:][block], total = sums, sums[-1]
    return totals


def _sum_over_visits(run: Run, totals: Integers, visits: Integers, wanted: int) -> Integers:
    """The sum of ŵ over the first so many visits, which may go on beyond the last update."""
    size = run.problem.size

    def within(count: int) -> Integers:
        k = np.count_nonzero(visits <= count) - 1
        since = (count - visits[k]) * run.exact_weights[k].astype(object)
        return np.asarray(totals[k] + since if k else since)

    # The weights are known up to the end of the last pass if nothing came after in that pass.
    known = -(-visits[-1] // size) * size if run.out_of_epochs else visits[-1]
    if wanted <= known or run.outcome == "converged":
        return within(wanted)
    if run.cycle is None:
        raise InputError("The run stopped before so many passes. Train it with a higher limit.")

    # The cycle comes round at the visit that makes its first update again.
    start = run.cycle[0]
    repeats_from = visits[start + 1] - 1
    idle = (run.picks[start] - run.picks[-1] - 1) % size
    length = visits[-1] + idle - repeats_from
    rounds, rest = divmod(max(wanted - repeats_from, 0), length)
    each = within(repeats_from + length) - within(repeats_from)
    return np.asarray(within(min(wanted, repeats_from + rest)) + rounds * each)
