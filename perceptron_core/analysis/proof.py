"""The quantities in the proof of Novikoff's theorem, step by step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.analysis.margin import Report
from perceptron_core.run import Run
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats


class Chain(NamedTuple):
    """floor ≤ projection ≤ norm ≤ ceiling at each step k = 0 … updates.

    Read 2η for η if the step is doubled. In the batch order read `run.used` for k, and NR² for R².
    """

    floor: Floats
    """ŵ₀·ŵ_opt + kηγ"""
    projection: Floats
    """ŵₖ·ŵ_opt"""
    norm: Floats
    """‖ŵₖ‖"""
    ceiling: Floats
    """√(‖ŵ₀‖² + kη²R²)"""
    angle: Floats
    """Degrees between ŵₖ and ŵ_opt; NaN where ŵₖ = 0."""


def envelopes(run: Run, report: Report, k: ArrayLike) -> tuple[Floats, Floats]:
    """The chain's floor and ceiling at any k. They meet at the bound.

    From a zero start the floor is kηγ and the ceiling is √k·ηR.

    Args:
        run, report: The results of `train` and `novikoff` on the same separable data.
        k: One number of updates, or many. They need not be whole. In the batch order, k counts
            the points used, as `run.used` does, and the ceiling is √(kN)·ηR.

    >>> from perceptron_core import novikoff, train
    >>> data = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> [round(float(side), 2) for side in envelopes(train(*data), novikoff(*data), 117)]
    [55.15, 55.15]
    """
    run.require_the_book("Novikoff's chain")
    if run.problem.fixed_threshold:
        raise InputError("The proof does not hold with a fixed threshold, so there is no bound.")
    if report.gamma is None:
        raise InputError("The proof needs a margin γ > 0, so it needs separable data.")
    problem, counts = run.problem, np.asarray(k, dtype=float)
    head_start = 0.0 if report.w_opt is None else float(problem.start @ report.w_opt)
    eta = float(problem.rate)
    growth = problem.most_per_update * (eta * report.R) ** 2
    floor = head_start + counts * eta * report.gamma
    return floor, np.sqrt(problem.start @ problem.start + counts * growth)


def proof_chain(run: Run, report: Report) -> Chain:
    """The chain kηγ ≤ ŵₖ·ŵ_opt ≤ ‖ŵₖ‖ ≤ √k·ηR of Novikoff's proof, at each step.

    Args:
        run, report: The results of `train` and `novikoff` on the same separable data.

    >>> from perceptron_core import novikoff, train
    >>> data = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> [round(float(link[5]), 2) for link in proof_chain(train(*data), novikoff(*data))[:4]]
    [2.36, 2.36, 4.36, 11.4]
    """
    floor, ceiling = envelopes(run, report, run.used)
    assert report.margins is not None
    if run.problem.batch:
        gains = np.concatenate([[0], *(used @ report.margins for used in run.batches())])
    else:
        gains = np.append(0, report.margins[run.indices])
    projection = floor[0] + (float(run.problem.rate) * gains).cumsum()
    norm = run.norms
    cosine = np.divide(projection, norm, out=np.full_like(norm, np.nan), where=norm > 0)
    return Chain(floor, projection, norm, ceiling, np.degrees(np.arccos(np.clip(cosine, -1, 1))))


def side_view(run: Run, report: Report) -> tuple[Floats, Floats]:
    """Each x̂ as two lengths: along ŵ_opt, and at right angles to it.

    This keeps its distance from the origin and from the best hyperplane. So in this view R is a
    circle and γ a band, with or without the bias, and for any number of features or any kernel.

    >>> from perceptron_core import novikoff, train
    >>> data = [[3, 4], [-3, 4]], [1, -1]
    >>> np.round(side_view(train(*data, bias=False), novikoff(*data, bias=False)), 6).tolist()
    [[3.0, -3.0], [4.0, 4.0]]
    """
    assert report.margins is not None
    rest = np.maximum(_squared_lengths(run) - report.margins**2, 0)
    return run.problem.y * report.margins, np.sqrt(rest)


def increments(run: Run, report: Report) -> tuple[Floats, Floats]:
    """For an update on each point, ηy(x̂·ŵ_opt) ≥ ηγ and η²‖x̂‖² ≤ η²R².

    The first is what ŵ·ŵ_opt gains, and the second is the most that ‖ŵ‖² can gain.
    """
    assert report.margins is not None
    eta = float(run.problem.rate)
    return eta * report.margins, eta**2 * _squared_lengths(run)


def _squared_lengths(run: Run) -> Floats:
    """‖x̂‖², which under a kernel is K(x, x), plus 1 for the bias."""
    X, kernel = run.problem.X, run.kernel
    own: Floats = np.einsum("ij,ij->i", X, X)
    if kernel.name == "polynomial":
        own = (own + kernel.offset) ** kernel.degree
    elif kernel.name == "rbf":
        own = np.ones(len(X))
    return own + run.problem.bias
