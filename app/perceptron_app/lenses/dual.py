"""α, the Gram matrix, and what each form costs."""

import numpy as np
from typing import Any

from perceptron_app.i18n import Translator
from perceptron_app.study import Study
from perceptron_app.view import View
from perceptron_core import gram_matrix
from perceptron_core.cost import multiplications
from perceptron_core.exact import Floats
from perceptron_core.kernels import check_dual

_NUMBERS_UP_TO = 6
_HEAT_MAP_SIDE = 200


def build(study: Study, view: View, t: Translator) -> dict[str, Any]:
    run, X = study.run, study.scene.points.X
    check_dual(run.problem, run.kernel)
    numbers = len(X) <= _NUMBERS_UP_TO
    gram = gram_matrix(X, run.kernel) if numbers else _shrunk(run.kernel.matrix(X, X))
    primal, dual = multiplications(run)
    if primal is None:
        cost = t("Multiplications: {dual:,}. A kernel has no primal form to compare.", dual=dual)
    else:
        cost = t("Multiplications for this run: primal {primal:,}, dual {dual:,}.", primal=primal, dual=dual)
    return {
        "note": t("αᵢ is η times the updates on point i, so a large α marks a hard point."),
        "gram": gram,
        "numbers": numbers,
        "multiples": run.times_eta(np.arange(run.hits.max() + 1)),
        "cost": cost,
    }


def _shrunk(gram: Floats) -> Floats:
    """Block means, where the matrix has more rows than the picture has pixels."""
    edges = np.unique(np.arange(_HEAT_MAP_SIDE) * len(gram) // _HEAT_MAP_SIDE)
    sizes = np.diff(edges, append=len(gram))
    sums: Floats = np.add.reduceat(np.add.reduceat(gram, edges, axis=0), edges, axis=1)
    return sums / np.outer(sizes, sizes)
