"""What the pictures of the dual form share: its arithmetic, with {blanks} for the player."""

from typing import TypedDict

import numpy as np

from perceptron_app.results.notation import mistake_line, notation_of
from perceptron_app.results.result import Result
from perceptron_core import gram_matrix
from perceptron_core.support.numeric import Floats

_WRITTEN_UP_TO = 6  # points
_TERMS_UP_TO = 3  # features


class DualSteps(TypedDict):
    multiples: Floats
    """0, η, 2η, …, each rounded once: the α of a point that has been used so often."""
    gram: Floats | None
    """The Gram matrix, if it is small enough to write out."""
    test: str
    growth: str
    rebuilt: str | None
    """w from α. A kernel has none."""


def dual_steps(result: Result) -> DualSteps:
    run, points, settings = result.run, result.scene.points, result.scene.settings
    notation = notation_of(settings)
    symbols = notation.symbols
    few = len(points) <= _WRITTEN_UP_TO
    alpha = symbols.dual + "{i}"
    total = f"Σ {symbols.dual}ⱼ{symbols.y('ⱼ')}"
    start = "{start} + " if run.problem.start[:-1].any() else ""
    terms = " = {terms}" if points.width <= _TERMS_UP_TO else ""
    score = symbols.plus_bias(total + "Gⱼ{i}")
    return DualSteps(
        multiples=run.times_eta(np.arange(run.hits.max() + 1)),
        gram=gram_matrix(points.X, run.kernel) if few else None,
        test=mistake_line(symbols, settings, score, index="{i}", with_terms=few),
        growth=f"{alpha} ← {alpha} + {notation.eta or 1} = {{before}} + {{step}} = {{after}}",
        rebuilt=f"w = {start}{total}{symbols.x}ⱼ{terms} = {{w}}" if run.linear else None,
    )
