"""What a run's weights say about new points. The signs are as exact as in training."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.rbf import SignInDoubt
from perceptron_core.analysis.mistakes import mistake_counts, mistakes_at, wrong_blocks
from perceptron_core.analysis.pocket import pocket, summed_weights
from perceptron_core.dual import Dual
from perceptron_core.support.deadline import paced
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_points
from perceptron_core.support.numeric import Indices, Mask
from perceptron_core.support.problem import Problem

if TYPE_CHECKING:
    from perceptron_core.run import Run


def is_positive(run: Run, X: ArrayLike) -> Mask:
    """Whether the final weights put each point in the positive class."""
    test = _test_set(run, X, None)
    if run.linear:
        _, wrong = next(wrong_blocks(test, np.array([run.exact_last], dtype=object)))
        return np.asarray(~wrong[0])
    *alpha, b = run.exact_last
    with _beside_training_points(run, test) as model:
        for j in paced(np.flatnonzero(alpha).tolist(), 1):
            model.sums.add(j, alpha[j] * run.problem.signs.item(j))
        model.sums.settle(b)
    return ~model.wrong()[run.problem.size :]


def error_curves(run: Run, X: ArrayLike, y: ArrayLike) -> dict[str, Indices]:
    """How many of these points are predicted wrongly at each step k = 0 … updates.

    The keys are "last", "pocket" and "averaged", for those weights that the run has. A point on
    the line is predicted as by `run.predict`, so it need not be an error.

    Args:
        run: The result of `train`.
        X, y: Points and their labels: a test set, or the training set itself.

    >>> from perceptron_core import train
    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> error_curves(run, [[0, 0], [5, 5]], [-1, 1])["last"].tolist()
    [1, 1, 1, 0, 1, 0, 0, 0]
    """
    test = _test_set(run, X, y)
    if not run.linear:
        new = slice(run.problem.size, None)
        with _beside_training_points(run, test) as model:
            counts = [np.count_nonzero(model.wrong()[new])]
            for k, i in enumerate(run.picks):
                model.learn_from_all(mistakes_at(run, k).tolist() if run.problem.batch else [i])
                counts.append(np.count_nonzero(model.wrong()[new]))
        return {"last": np.array(counts, np.intp)}
    last = mistake_counts(test, run.exact_weights)
    curves = {"last": last, "pocket": last[pocket(run).step]}
    if run.cyclic:
        curves["averaged"] = mistake_counts(test, summed_weights(run))
    return curves


def _test_set(run: Run, X: ArrayLike, y: ArrayLike | None) -> Problem:
    """New points, under the tie rule by which a mistake is a wrong prediction."""
    points = as_points(X)
    if not len(points):
        raise InputError("There are no points.")
    if points.shape[1] != run.problem.features:
        raise InputError(
            "The run was trained on {trained} features, but these points have {given}.",
            trained=run.problem.features,
            given=points.shape[1],
        )
    labels = np.ones(len(points)) if y is None else y
    return Problem(points, labels, tie="negative" if run.problem.tie == "negative" else "positive")


@contextmanager
def _beside_training_points(run: Run, test: Problem) -> Iterator[Dual]:
    """An untrained dual model that also keeps the sums of the new points, after the run's own."""
    old = run.problem
    both = Problem(
        np.vstack([old.X, test.X]), np.append(old.y, test.y), bias=old.bias, tie=test.tie
    )
    try:
        yield Dual(both, run.kernel, run.updates * old.most_per_update)
    except SignInDoubt:
        raise InputError(
            "With this σ, rounding hides the class of one of the new points."
        ) from None
