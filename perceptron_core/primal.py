"""The perceptron in its primal form: Algorithm 2.1 in Li Hang, Statistical Learning Methods.

A learner is a function of (X, y) that yields (w, b, point) after each update. This is the book's.
Copy it, change it, and pass your copy to `train(X, y, learner=...)`.

With no learner, `train` takes a quicker route to the same steps. The tests hold the two equal.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_core.support.numeric import Table, Updates


def perceptron(X: Table, y: Table, eta: float = 1) -> Updates:
    """While some point has y(w·x + b) ≤ 0, sets w ← w + ηyx and b ← b + ηy.

    >>> for w, b, i in perceptron([[1, 0], [-1, 0]], [1, -1]):
    ...     print(i, *w, b)
    0 1 0 1
    1 2 0 0
    """
    X, y, eta = map(as_typed, (X, y, eta))
    w = np.zeros_like(X[0])
    b = 0
    while True:
        mistakes = 0
        for i in range(len(X)):
            if y[i] * (w @ X[i] + b) <= 0:
                w = w + eta * y[i] * X[i]
                b = b + eta * y[i]
                mistakes += 1
                yield w, b, i
        if mistakes == 0:
            return


def as_typed(numbers: Any) -> Any:
    """Exact fractions, so that 0.1 is one tenth, as on paper."""
    if np.ndim(numbers) == 0:
        return Fraction(str(numbers))
    return np.array([as_typed(each) for each in numbers])
