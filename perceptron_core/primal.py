"""The perceptron in its primal form: Algorithm 2.1 in Li Hang, Statistical Learning Methods.

`is_mistake` and `update` are the algorithm: change one, and `steps`, `train` and every history
follow. They are given whole numbers (1.25 arrives as 125), so that nothing is ever rounded,
or floats for as long as rounding provably changes no pick.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.scan import Scanner
from perceptron_core.support.numeric import Exact, Floats
from perceptron_core.support.orders import Order, OrderName
from perceptron_core.support.problem import Problem, Tie


def is_mistake(w: Exact, b: Exact, x: Exact, y: Exact, tie: Tie) -> Exact:
    """y(w·x + b) ≤ 0. A point on the line is a mistake. NumPy tests many points in one call."""
    if tie == "mistake":
        return y * (w @ x + b) <= 0
    # Other books give a point on the line to one class, and compare that output with the label.
    output = w @ x + b >= 0 if tie == "positive" else w @ x + b > 0
    return output != (y > 0)


def update(w: Exact, b: Exact, x: Exact, y: Exact, eta: float, bias: bool) -> tuple[Exact, Exact]:
    """w ← w + ηyx, b ← b + ηy."""
    w += eta * y * x
    if bias:
        b += eta * y
    return w, b


def batch_update(
    w: Exact, b: Exact, X: Exact, y: Exact, eta: float, bias: bool
) -> tuple[Exact, Exact]:
    """w ← w + ηΣyx, b ← b + ηΣy, over all the mistakes at once: gradient descent on the loss."""
    w += eta * (y @ X)
    if bias:
        b += eta * int(y.sum())
    return w, b


class Primal(Scanner):
    """w and b part-way through learning. The scanner looks for the points that they get wrong."""

    def __init__(self, problem: Problem, most_updates: float = np.inf) -> None:
        super().__init__(problem, is_mistake, most_updates)

    def learn_from(self, i: int) -> None:
        if self.batch:
            wrong = self.mistakes()
            X, y = self.X[wrong], self.y[wrong]
            self.w, self.b = batch_update(self.w, self.b, X, y, self.eta, self.bias)
        else:
            self.w, self.b = update(self.w, self.b, self.X[i], self.y.item(i), self.eta, self.bias)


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
        y: One label for each point: ±1, 0/1 or booleans.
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
    model = Primal(problem)  # (1) Begin at w₀, b₀.
    for i in order.mistakes(model):  # (2) Take a mistake. (4) Stop when there is none.
        model.learn_from(i)  # (3) Update.
        *w, b = (weight / problem.weight_unit for weight in model.exact_weights())
        yield Step(np.array(w), b, Point(i, problem.X[i].copy(), int(problem.y[i])))
