"""How well each step's model predicts some points."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.predictions import kernel_model, new_points
from perceptron_core.analysis.mistakes import mistake_counts
from perceptron_core.analysis.pocket import pocket, summed_weights
from perceptron_core.run import Run
from perceptron_core.support.numeric import Indices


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
    test = new_points(run.problem, X, y)
    if not run.linear:
        new = slice(run.problem.size, None)
        with kernel_model(run.problem, test, run.kernel, int(run.hits.sum())) as model:
            counts = [np.count_nonzero(model.wrong()[new])]
            for k in range(1, run.updates + 1):
                model.learn_from_all(run.points_of(k))
                counts.append(np.count_nonzero(model.wrong()[new]))
        return {"last": np.array(counts, np.intp)}

    last = mistake_counts(test, run.exact_weights)
    curves = {"last": last, "pocket": last[pocket(run).step]}
    if run.cyclic:
        curves["averaged"] = mistake_counts(test, summed_weights(run.exact_weights, run.gaps))
    return curves
