"""Finds the steps of a long run that may enter the pocket, without scoring every point at each.

Steps whose weights point nearly the same way agree about most points. So the steps are split into
ever smaller groups of like directions, and a group passes on only the points that it disagrees
about. A step drops out once it surely has as many mistakes as an earlier one.
"""

import numpy as np

from perceptron_core import Run
from perceptron_core.support.deadline import checkpoint
from perceptron_core.support.numeric import Floats, Indices

MOST_FEATURES = 3
"""With more, too few steps point nearly the same way for this to save any time."""
_SMALL_GROUP = 32
_ROUNDING = 1e-9  # far above the error of a float score of unit vectors


def contenders(run: Run, to_beat: Indices) -> Indices:
    """The steps that may have fewer mistakes than all before them, and fewer than `to_beat`.

    to_beat[k] is a number of mistakes that some step up to k is known to have.
    """
    # Scaling a feature changes no sign if its weight is scaled back. Like sizes make tight groups.
    sizes = np.abs(run.problem.signed).max(axis=0)
    directions = _unit_columns(run.weights * sizes)
    signed = _unit_columns(run.problem.signed / np.where(sizes, sizes, 1))
    # Each step's mistakes lie between these. One that has dropped out keeps a count beyond any.
    fewest = np.full(run.updates + 1, run.problem.size + 1)
    most = fewest.copy()

    def search(steps: Indices, points: Floats, wrong: int) -> None:
        """All these steps get `wrong` other points wrong, and may disagree about `points`."""
        checkpoint()
        group = directions.take(steps, axis=1)
        if len(steps) <= _SMALL_GROUP:
            scores = group.T @ points
            fewest[steps] = wrong + (scores < -_ROUNDING).sum(axis=1)
            most[steps] = wrong + (scores <= _ROUNDING).sum(axis=1)
            return
        low, high = group.min(axis=1), group.max(axis=1)
        scores = (low + high) / 2 @ points
        doubt = (high - low) / 2 @ np.abs(points) + _ROUNDING
        wrong += int(np.count_nonzero(scores < -doubt))
        disputed = points.compress(np.abs(scores) <= doubt, axis=1)
        widest = group[(high - low).argmax()]
        middle = len(steps) // 2
        in_order = steps[widest.argpartition(middle)]
        for half in (in_order[:middle], in_order[middle:]):
            hopeful = half[wrong < to_beat[half]]
            if len(hopeful):
                search(hopeful, disputed, wrong)

    search(np.arange(run.updates + 1), signed, 0)
    best_before = np.minimum(to_beat[1:], np.minimum.accumulate(most)[:-1])
    return np.flatnonzero(fewest[1:] < best_before) + 1


def _unit_columns(rows: Floats) -> Floats:
    """Each row scaled to length 1 and stood as a column, which NumPy works through faster."""
    lengths = np.linalg.norm(rows, axis=1)
    return np.ascontiguousarray(rows.T / np.where(lengths, lengths, 1))
