"""The steps at which a curve against k is worked out.

Scoring every point at every step of a long run would take far longer than the run did. So a curve
is drawn from evenly spaced steps, and the player works out the numbers of the step on show.
"""

from typing import TypedDict

import numpy as np

from perceptron_core import Run
from perceptron_core.support.numeric import Indices

_MOST_PRODUCTS = 6e7  # 400 steps of 50,000 points with two features
_FEWEST_STEPS = 20
_ROUND_GAPS = [times * 10**power for power in range(7) for times in (1, 2, 5)]


class Sample(TypedDict):
    every: int
    """1 if no step is left out."""
    steps: Indices
    """0, every, 2 × every, …, and the last step."""


def sample_of(run: Run, points: int) -> Sample:
    """For a curve that scores so many points at each step."""
    affordable = max(_MOST_PRODUCTS / (points * (run.problem.features + 1)), _FEWEST_STEPS)
    if not run.linear:  # a kernel's run has scored every point at every step already
        affordable = run.updates
    every = next(gap for gap in _ROUND_GAPS if run.updates <= gap * affordable)
    return Sample(every=every, steps=np.append(np.arange(0, run.updates, every), run.updates))
