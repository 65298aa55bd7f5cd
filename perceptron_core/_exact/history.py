"""The weights at every step, worked out from the picks by the book's own update."""

from contextlib import suppress

import numpy as np

from perceptron_core.primal import Primal, update
from perceptron_core.support.deadline import blocks, paced
from perceptron_core.support.numeric import Indices, Integers
from perceptron_core.support.problem import Problem


def weight_history(problem: Problem, picks: Indices) -> Integers:
    """One row (w, b) for each step, in units of 1 / problem.weight_unit."""
    model = Primal(problem, len(picks))
    rows = np.empty((len(picks) + 1, problem.features + 1), model.w.dtype)
    rows[0, :-1], rows[0, -1] = model.w, model.b
    if problem.batch or not _all_at_once(problem, picks, rows):
        for k, i in enumerate(paced(picks.tolist(), 1), 1):
            model.learn_from(i)
            rows[k, :-1], rows[k, -1] = model.w, model.b
    rows[:, -1] *= problem.lattice.unit
    return rows.astype(np.int64) if model.in_floats else rows


def _all_at_once(problem: Problem, picks: Indices, rows: Integers) -> bool:
    """Adds up what each update does to zero weights. False if an edited update does otherwise."""
    eta, bias = rows.dtype.type(problem.exact_eta), problem.bias
    with suppress(TypeError, ValueError):  # an edited update may take only one point at a time
        for block in blocks(len(picks), problem.features + 1):
            X = problem.lattice.rows(picks[block], rows.dtype)
            y = problem.signs[picks[block], None].astype(rows.dtype)
            before, after = rows[:-1][block], rows[1:][block]
            after[:, :-1], after[:, -1:] = update(0 * X, 0 * y, X, y, eta, bias)
            after[0] += before[0]
            after.cumsum(axis=0, out=after)
            again = update(before[:, :-1].copy(), before[:, -1:].copy(), X, y, eta, bias)
            if not np.array_equal(np.hstack(again), after):
                return False
        return True
    return False
