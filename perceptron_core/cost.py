"""How many multiplications each form of the algorithm needs on paper."""

import numpy as np

from perceptron_core.analysis.mistakes import mistake_bits
from perceptron_core.run import Run


def multiplications(run: Run) -> tuple[int | None, int]:
    """(primal, dual) for this run; a kernel has no primal form. Signs and η are free.

    A test costs the primal one product for each feature, and the dual one for each non-zero α.
    The dual first pays for half of the symmetric Gram matrix.

    >>> from perceptron_core import train
    >>> multiplications(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]))
    (36, 44)
    """
    run.require_the_book("The dual form")
    size, features = run.problem.size, run.problem.features
    tests = np.append(run.gaps, size if run.outcome == "converged" else 0).astype(np.int64)
    if run.problem.batch:
        ever_used = np.bitwise_or.accumulate(mistake_bits(run)[:-1])
        active = np.append(0, np.bitwise_count(ever_used).sum(axis=1, dtype=np.int64))
    else:
        firsts = np.unique(run.indices, return_index=True)[1]
        active = np.bincount(firsts + 1, minlength=run.updates + 1).cumsum()
    dual = size * (size + 1) // 2 * features + int(tests @ active)
    return int(tests.sum()) * features if run.linear else None, dual
