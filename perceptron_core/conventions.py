"""The same loop as in primal.py, with every choice that textbooks make differently."""

import random
from collections.abc import Sequence

import numpy as np

from perceptron_core.primal import as_typed
from perceptron_core.support.numeric import Table, Updates


def general_perceptron(
    X: Table,
    y: Table,
    eta: float = 1,
    start: Table = None,
    bias: bool = True,
    tie: str = "mistake",
    order: str = "cyclic",
    seed: int = 0,
    picks: Sequence[int] = (),
) -> Updates:
    """The perceptron under any of the settings that `steps` describes.

    >>> AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
    >>> len(list(general_perceptron(*AND, tie="positive")))
    11
    """
    X, y, eta = as_typed(X), as_typed(y), as_typed(eta)
    w = np.zeros_like(X[0])
    b = 0
    if start is not None:
        w, b = as_typed(start[:-1]), as_typed(start[-1])
    picks = list(picks)
    dice = random.Random(seed)
    i = -1
    while True:
        scores = X @ w + b
        if tie == "mistake":
            wrong = y * scores <= 0
        elif tie == "positive":
            wrong = (scores >= 0) != (y > 0)
        else:
            wrong = (scores > 0) != (y > 0)
        mistakes = np.flatnonzero(wrong).tolist()
        if len(mistakes) == 0:
            return

        if picks:
            i = picks.pop(0)
        elif order == "random":
            i = mistakes[int(dice.random() * len(mistakes))]
        elif order == "cyclic" and i < mistakes[-1]:
            i = next(later for later in mistakes if later > i)
        else:
            i = mistakes[0]

        for j in mistakes if order == "batch" else [i]:
            w = w + eta * y[j] * X[j]
            if bias:
                b = b + eta * y[j]
        yield w, b, i
