"""The book's rule, one update at a time and for as long as you ask."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.fast_primal import FastPrimal
from perceptron_core.support.numeric import Floats
from perceptron_core.support.orders import Order, OrderName
from perceptron_core.support.problem import Problem, Tie

_MOST_UPDATES = 1e12  # more than anyone will wait for


class Point(NamedTuple):
    """The misclassified point that caused an update. The index counts from 0."""

    index: int  # type: ignore[assignment]
    x: Floats
    y: int


class Step(NamedTuple):
    """The weights after an update, and its cause."""

    w: Floats
    b: float
    point: Point


def steps(
    X: ArrayLike,
    y: ArrayLike,
    *,
    eta: float = 1.0,
    order: OrderName = "cyclic",
    seed: int | None = 0,
    picks: Iterable[int] | None = None,
    start: ArrayLike | None = None,
    bias: bool = True,
    tie: Tie = "mistake",
    doubled: bool = False,
) -> Iterator[Step]:
    """Lazily yields (w, b, point) after each update: for ever, if no line separates the data.

    While some point has y(w·x + b) ≤ 0, it takes one and sets w ← w + ηyx, b ← b + ηy.

    Args:
        X: One row for each point. A number means the decimal that was typed.
        y: One label for each point: any two values. The later in sorted order is +1.
        eta: The learning rate η, any positive number.
        order: Which mistake is next: "cyclic" (in turn), "first" (the lowest index) or "random".
            With "batch" an update sums them all, and `point` is the one with the lowest index.
        seed: Fixes the random order.
        picks: Indices of points to use first. Each must be a mistake at its turn.
        start: w₀, then b₀. Zero by default.
        bias: With False, b stays at its start: 0, or a fixed threshold θ = −b.
        tie: A score of exactly 0 is a "mistake", or predicts "positive" or "negative".
        doubled: With True the step is 2ηyx, which is η(t − o)x with outputs of ±1.

    >>> for w, b, point in steps([[1, 0], [-1, 0]], [1, -1]):
    ...     print(point.index, w, b)
    0 [1. 0.] 1.0
    1 [2. 0.] 0.0
    """
    problem = Problem(X, y, eta, start, bias, tie, doubled, order == "batch")
    return _steps(problem, Order(problem.size, order, seed, picks))


def _steps(problem: Problem, order: Order) -> Iterator[Step]:
    model = FastPrimal(problem, _MOST_UPDATES)
    for i in order.mistakes(model):
        model.learn_from(i)
        *w, b = (weight / problem.weight_unit for weight in model.exact_weights())
        yield Step(np.array(w), b, Point(i, problem.X[i].copy(), int(problem.y[i])))
