"""The perceptron's loss at every step."""

from typing import NamedTuple

import numpy as np

from perceptron_core._exact.history import Steps
from perceptron_core.run import EVERY_STEP, Run
from perceptron_core.support.numeric import Floats, Indices


class Loss(NamedTuple):
    """One value for each step k = 0 … updates."""

    mistakes: Indices
    loss: Floats
    """L = −Σ y(w·x + b) over the mistakes."""
    distance: Floats
    """L / ‖w‖, the mistakes' total distance to the line; NaN where w = 0."""


def loss(run: Run, steps: Steps = EVERY_STEP) -> Loss:
    """The number of mistakes, L = −Σ y(w·x + b) over them, and L / ‖w‖, at each step.

    Args:
        run: The result of `train`.
        steps: The steps to look at, if not all of them.

    >>> from perceptron_core import train
    >>> loss(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])).loss.tolist()
    [0.0, 7.0, 4.0, 1.0, 4.0, 5.0, 2.0, 0.0]
    """
    counts, losses = run.history.losses(steps)
    norms = run.w_norms[steps]
    distance = np.divide(losses, norms, out=np.full_like(losses, np.nan), where=norms > 0)
    return Loss(counts, losses, distance)
