"""What a run's model says about new points. The signs are as exact as in training."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.fast_dual import FastDual
from perceptron_core._exact.rbf import SignInDoubt
from perceptron_core._exact.signs import wrong_blocks
from perceptron_core.kernels import Kernel
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_points
from perceptron_core.support.labels import signs_in
from perceptron_core.support.numeric import Indices, Mask
from perceptron_core.support.problem import Problem


def new_points(trained: Problem, X: ArrayLike, y: ArrayLike | None) -> Problem:
    """New points, under the tie rule by which a mistake is a wrong prediction.

    Without labels they all count as positive, so the mistakes are the negative predictions.
    """
    points = as_points(X)
    if not len(points):
        raise InputError("There are no points.")
    if points.shape[1] != trained.features:
        raise InputError(
            "The run was trained on {trained} features, but these points have {given}.",
            trained=trained.features,
            given=points.shape[1],
        )
    labels = np.ones(len(points)) if y is None else signs_in(trained.classes, y, len(points))
    return Problem(points, labels, tie="negative" if trained.tie == "negative" else "positive")


def positive_by_weights(trained: Problem, weights: list[int], X: ArrayLike) -> Mask:
    _, wrong = next(wrong_blocks(new_points(trained, X, None), np.array([weights], dtype=object)))
    return np.asarray(~wrong[0])


def positive_by_kernel(trained: Problem, kernel: Kernel, uses: Indices, X: ArrayLike) -> Mask:
    with kernel_model(trained, new_points(trained, X, None), kernel, int(uses.sum())) as model:
        model.jump_to(uses)
    return ~model.wrong()[trained.size :]


@contextmanager
def kernel_model(trained: Problem, new: Problem, kernel: Kernel, uses: int) -> Iterator[FastDual]:
    """An untrained model that keeps the new points' scores too, after the training points'."""
    X, y = np.vstack([trained.X, new.X]), np.append(trained.y, new.y)
    try:
        yield FastDual(Problem(X, y, bias=trained.bias, tie=new.tie), kernel, uses)
    except SignInDoubt:
        raise InputError(
            "With this σ, rounding hides the class of one of the new points."
        ) from None
