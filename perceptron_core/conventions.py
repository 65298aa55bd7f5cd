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
    X, y, eta = map(as_typed, (X, y, eta))
    if start is None:
        w = np.zeros_like(X[0])
        b = 0
    else:
        w, b = as_typed(start[:-1]), as_typed(start[-1])
    if order == "random":
        dice = random.Random(seed)
    if order == "cyclic":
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
            i, *picks = picks
        elif order == "random":
            i = mistakes[int(dice.random() * len(mistakes))]
        elif order == "cyclic":
            later = [j for j in mistakes if j > i]
            i = min(later or mistakes)
        else:
            i = mistakes[0]

        if order == "batch":
            w = w + eta * y[wrong] @ X[wrong]
            if bias:
                b = b + eta * sum(y[wrong])
        else:
            w = w + eta * y[i] * X[i]
            if bias:
                b = b + eta * y[i]
        yield w, b, i
