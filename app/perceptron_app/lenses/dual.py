"""α, the Gram matrix, what each form costs, and the lift that a kernel stands for."""

from typing import Literal, TypedDict

import numpy as np

from perceptron_app.lenses.pictured import Pictured
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError, Kernel, Run, gram_matrix
from perceptron_core.analysis.lift import Feature, lift
from perceptron_core.cost import multiplications
from perceptron_core.kernels import check_dual
from perceptron_core.support.deadline import checkpoint
from perceptron_core.support.numeric import Floats

_NUMBERS_UP_TO = 6
_HEAT_MAP_SIDE = 200
Picture = Literal["table", "alpha", "gram", "lift"]


class DrawnLift(TypedDict):
    feature: Feature
    heights: Floats
    plane: Floats | None


class DualData(TypedDict):
    picture: Picture
    gram: Floats
    numbers: bool
    """Whether the matrix is small enough to write out."""
    multiples: Floats
    """0, η, 2η, …, each rounded once."""
    cost: str
    lift: DrawnLift | None
    """For two features without a kernel. A kernel's lift is the model itself."""


class Dual(Pictured):
    title = translatable("Dual")

    picture: Picture = "table"

    def build(self, result: Result, t: Translator) -> tuple[str, DualData]:
        run, X = result.run, result.scene.points.X
        check_dual(run.problem, run.kernel)
        few = len(X) <= _NUMBERS_UP_TO
        primal, dual = multiplications(run)
        if primal is None:
            cost = t(
                "Multiplications: {dual:,}. A kernel has no primal form to compare.", dual=dual
            )
        else:
            cost = t(
                "Multiplications for this run: primal {primal:,}, dual {dual:,}.",
                primal=primal,
                dual=dual,
            )
        return "", DualData(
            picture=self.picture,
            gram=gram_matrix(X, run.kernel) if few else _shrunk(X, run.kernel),
            numbers=few,
            multiples=run.times_eta(np.arange(run.hits.max() + 1)),
            cost=cost,
            lift=_lifted(run) if run.linear else None,
        )


def _lifted(run: Run) -> DrawnLift | None:
    try:
        feature, heights, plane = lift(run.problem.X, run.problem.y)
    except InputError:
        return None
    return DrawnLift(feature=feature, heights=heights, plane=plane)


def _shrunk(X: Floats, kernel: Kernel) -> Floats:
    """The Gram matrix in block means, a band of rows at a time, so that it is never held whole."""
    edges, bands = np.unique(np.arange(_HEAT_MAP_SIDE) * len(X) // _HEAT_MAP_SIDE), []
    for rows in np.split(X, edges[1:]):
        checkpoint()
        bands.append(kernel.matrix(rows, X).mean(axis=0))
    means: Floats = np.add.reduceat(bands, edges, axis=1) / np.diff(edges, append=len(X))
    return means
