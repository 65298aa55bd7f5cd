"""For code that only returns its last weights: finds a plain loop that ends on the same ones."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from perceptron_core.checking.slips import Rule
from perceptron_core.checking.traces import TOLERANCE, Trace
from perceptron_core.support.numeric import Floats

Weights = tuple[float, float, float]

ZERO: Weights = 0.0, 0.0, 0.0
_USUAL_ETAS = (1, 0.1, 0.01, 0.5, 0.001, 2, 0.2, 0.02, 0.05, 0.25, 0.3)
_MOST_PASSES = 1_000
_PATIENCE = 20  # a loop that comes no closer to the result in so many passes is not the one


class _Loop(NamedTuple):
    rule: Rule
    start: Weights
    restarts: bool
    """Whether it goes back to the first point after each update."""
    eta: float
    tie: int
    """The class that a score of 0 predicts. With 0, that score is a mistake for both."""


def replayed(results: list[Trace], rule: Rule, starts: list[Weights]) -> list[Trace] | None:
    """The steps by which this rule gives all these results, if it does for some η and tie rule.

    Each result has its own start.
    """
    orders = (False,) if rule.slip else (False, True)
    moves = np.array([result.weights[-1] for result in results]) - starts
    # The points are whole numbers, so w can only have moved by whole multiples of its step.
    etas = [eta for eta in _likely_etas(moves) if _are_whole(moves[:, :-1] / rule.w_factor(1, eta))]
    for restarts, eta, tie in product(orders, etas, (0, 1, -1)):
        traces = []
        for result, start in zip(results, starts, strict=True):
            if (trace := _replay(result, _Loop(rule, start, restarts, eta, tie))) is None:
                break
            traces.append(trace)
        else:
            return traces
    return None


def _likely_etas(moves: Floats) -> list[float]:
    """Besides the usual ones: the shortest move of w, or of b, is often a single step of η."""
    etas = list(_USUAL_ETAS)
    for lengths in (np.abs(moves[:, :-1]), np.abs(moves[:, -1])):
        real = lengths[lengths > 1e-9]  # anything shorter is rounding
        if real.size:
            etas.append(float(f"{real.min():.9g}"))
    return list(dict.fromkeys(etas))


def _are_whole(numbers: Floats) -> bool:
    return np.allclose(numbers, numbers.round(), rtol=TOLERANCE, atol=0.01)


def _replay(result: Trace, loop: _Loop) -> Trace | None:
    """The code may have stopped after any number of passes, so each is compared in turn."""
    rule, eta = loop.rule, loop.eta
    wanted = result.weights[-1].tolist()
    size = max(math.hypot(*wanted), math.hypot(*loop.start))
    points = [
        (x1, x2, y, rule.w_factor(y, eta), rule.b_factor(y, eta))
        for (x1, x2), y in zip(result.X.tolist(), result.y.tolist(), strict=True)
    ]
    rows, picks, seen = [loop.start], [], set()
    closest, closest_at = math.inf, 0
    for passes in range(_MOST_PASSES):
        seen.add(rows[-1])
        for i, row in _one_pass(points, loop, rows[-1]):
            rows.append(row)
            picks.append(i)
            if loop.restarts or rule.slip == "one update":
                break
        gap = math.dist(rows[-1], wanted)
        if (picks or any(loop.start)) and gap <= TOLERANCE * max(size, eta):
            return Trace(result.X, result.y, np.array(rows), picks)
        if gap < closest:
            closest, closest_at = gap, passes
        is_lost = passes - closest_at > _PATIENCE
        if is_lost or rows[-1] in seen or rule.slip in ("one update", "one pass"):
            break
    return None


def _one_pass(
    points: list[tuple[Any, ...]], loop: _Loop, weights: Weights
) -> Iterator[tuple[int, Weights]]:
    """Each point comes with its label, what multiplies it in an update, and what is added to b."""
    rule = loop.rule
    w1, w2, b = weights
    for i, (x1, x2, y, factor, shift) in enumerate(points):
        v1, v2, c = weights if rule.stale else (w1, w2, b)
        score = v1 * x1 + v2 * x2 + c
        if rule.test(score or loop.tie, y) <= 0 and (factor or shift):
            w1, w2, b = w1 + factor * x1, w2 + factor * x2, b + shift
            yield i, (w1, w2, b)
