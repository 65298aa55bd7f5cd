"""Which points some weights get wrong, decided exactly but mostly in floats.

A float score that is clearly above or below 0 settles its point. Only the near-ties are worked out
again in whole numbers. The weights are whole numbers too, in any unit.
"""

from collections.abc import Iterator

import numpy as np

from perceptron_core.support.deadline import blocks, paced
from perceptron_core.support.lattice import SAFE_INTEGER, rounded, rounding_slack
from perceptron_core.support.numeric import Floats, Indices, Integers, Mask
from perceptron_core.support.problem import Problem

_SCORES_AT_ONCE = 100_000  # so many stay in the processor's cache


def fits_floats(problem: Problem, longest: float) -> bool:
    """Whether floats hold every score exactly, for whole-number weights up to this length."""
    return problem.lattice.short is not None and 4 * problem.exact_radius * longest < SAFE_INTEGER


def whole_rows(problem: Problem) -> Floats:
    """Each zᵢ in whole numbers, held in floats. The points must have few enough digits."""
    assert problem.lattice.short is not None
    return problem.sign(problem.lattice.short, problem.lattice.unit)


def wrong_blocks(problem: Problem, weights: Integers) -> Iterator[tuple[slice, Mask]]:
    """For each block of rows of weights, which points each row gets wrong."""
    floats = rounded(weights, 1)
    lengths = np.abs(floats).sum(axis=1)
    height = max(_SCORES_AT_ONCE // (problem.size + 50 * floats.shape[1]), 8)
    parts = (slice(top, top + height) for top in paced(range(0, len(weights), height), 1))

    if fits_floats(problem, float(lengths.max(initial=0))):
        columns = np.ascontiguousarray(whole_rows(problem).T)
        # The scores are whole numbers, so one below 1 is at most 0.
        right_from = 1.0 if problem.tie == "mistake" else problem.loses_ties.astype(float)
        for part in parts:
            yield part, floats[part] @ columns < right_from
        return

    # Near-ties come in crowds when points are repeated, so each different point is tested once.
    firsts, places = problem.distinct
    columns = np.ascontiguousarray(_unit_rows(problem, firsts).T)
    for part in parts:
        wrong = _judged(problem, weights[part], floats[part] @ columns, lengths[part].max(), firsts)
        yield part, wrong if len(firsts) == len(places) else wrong.take(places, axis=1)


def wrong_among(problem: Problem, weights: list[int], points: Indices) -> Mask:
    """Whether one ŵ gets each of these points wrong."""
    places: Indices | slice = slice(None)
    if len(points) > 20:
        firsts, kinds = problem.distinct
        found, places = np.unique(kinds[points], return_inverse=True)
        points = firsts[found]
    row = np.array([weights], dtype=object)
    floats = rounded(row, 1)
    scores = floats @ _unit_rows(problem, points).T
    wrong: Mask = _judged(problem, row, scores, np.abs(floats).sum(), points)[0, places]
    return wrong


def _unit_rows(problem: Problem, points: Indices) -> Floats:
    """Each zᵢ at length 1, so that one bound on rounding serves points of every size."""
    lengths = problem.lengths[points, None]
    rows: Floats = problem.signed[points] / np.where(lengths > 0, lengths, 1)
    return rows


def _judged(
    problem: Problem, weights: Integers, scores: Floats, longest: float, points: Indices
) -> Mask:
    """Trusts the float scores that are clear of 0. They have a row for each row of weights."""
    doubt = rounding_slack(problem.features + 3) * longest
    wrong = scores < -doubt
    near = (scores <= doubt) ^ wrong
    if near.any():
        rows, columns = np.divmod(np.flatnonzero(near), len(points))
        wrong[rows, columns] = _settled(problem, weights, rows, points[columns])
    return wrong


def _settled(problem: Problem, weights: Integers, rows: Indices, points: Indices) -> Mask:
    """The exact test, for each pair of a row of weights and a point."""
    wrong = problem.loses_ties[points]
    # Zero weights score 0 everywhere, so their points need not be converted to whole numbers.
    pairs = np.flatnonzero((weights != 0).any(axis=1)[rows])
    for block in blocks(len(pairs), problem.features + 1):
        at = pairs[block]
        scores = (weights[rows[at]].astype(object) * problem.exact_signed(points[at])).sum(axis=1)
        wrong[at] = np.where(scores == 0, wrong[at], scores < 0)
    return wrong
