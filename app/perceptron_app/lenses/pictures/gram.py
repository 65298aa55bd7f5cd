"""The Gram matrix, and what each form of the algorithm costs."""

import numpy as np

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.dual_form import DualSteps, dual_steps
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import Kernel, Run
from perceptron_core.cost import multiplications
from perceptron_core.support.deadline import checkpoint
from perceptron_core.support.numeric import Floats

_HEAT_MAP_SIDE = 200


class GramData(DualSteps):
    heatMap: Floats | None
    """In place of a matrix that is too large to write out."""
    cost: str


class Gram(Picture):
    title = translatable("Gram matrix")
    needs = (need.dual_form,)
    answer = translatable("Show the row")

    def build(self, result: Result, t: Translator) -> tuple[str, GramData]:
        run, steps = result.run, dual_steps(result)
        heat_map = _block_means(run.problem.X, run.kernel) if steps["gram"] is None else None
        note = t("Testing a point takes one row of G, and no coordinates.")
        return note, GramData(heatMap=heat_map, cost=_cost(run, t), **steps)


def _cost(run: Run, t: Translator) -> str:
    primal, dual = multiplications(run)
    if primal is None:
        return t("Multiplications: {dual:,}. A kernel has no primal form to compare.", dual=dual)
    return t(
        "Multiplications for this run: primal {primal:,}, dual {dual:,}.", primal=primal, dual=dual
    )


def _block_means(X: Floats, kernel: Kernel) -> Floats:
    """The Gram matrix in block means, a band of rows at a time, so that it is never held whole."""
    edges = np.unique(np.arange(_HEAT_MAP_SIDE) * len(X) // _HEAT_MAP_SIDE)
    bands = []
    for rows in np.split(X, edges[1:]):
        checkpoint()
        bands.append(kernel.matrix(rows, X).mean(axis=0))
    means: Floats = np.add.reduceat(bands, edges, axis=1) / np.diff(edges, append=len(X))
    return means
