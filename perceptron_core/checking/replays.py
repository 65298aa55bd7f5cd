"""For code that only returns its last weights: finds a plain loop that ends on the same ones."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from perceptron_core.checking.slips import Rule
from perceptron_core.checking.traces import TOLERANCE, Trace

_USUAL_ETAS = (1, 0.1, 0.01, 0.5, 0.001, 2, 0.2, 0.02, 0.05, 0.25, 0.3)
_MOST_PASSES = 2_000


def replayed(results: list[Trace], rule: Rule) -> list[Trace] | None:
    """The steps by which this rule gives all these results, if it does for some η and tie rule."""
    for eta, tie in product(_USUAL_ETAS, (0, 1, -1)):
        traces = []
        for result in results:
            if (trace := _replay(result, rule, eta, tie)) is None:
                break
            traces.append(trace)
        else:
            return traces
    return None


def _replay(result: Trace, rule: Rule, eta: float, tie: int) -> Trace | None:
    """The code may have stopped after any number of passes, so each is compared in turn."""
    wanted = result.weights[-1].tolist()
    size = max(map(abs, wanted))
    longest_step = max(abs(rule.w_factor(1, eta)), abs(rule.b_factor(1, eta)))
    rows, picks, seen = [(0.0, 0.0, 0.0)], [], set()
    for _ in range(_MOST_PASSES):
        seen.add(rows[-1])
        for i, row in _one_pass(result, rule, eta, tie, rows[-1]):
            rows.append(row)
            picks.append(i)
            if rule.slip == "one update":
                break
        gap = max(abs(ours - theirs) for ours, theirs in zip(rows[-1], wanted, strict=True))
        if picks and gap <= TOLERANCE * max(size, eta):
            return Trace(result.X, result.y, np.array(rows), picks)
        too_far = gap > 3 * size + 20 * longest_step
        if too_far or rows[-1] in seen or rule.slip in ("one update", "one pass"):
            break
    return None


def _one_pass(
    data: Trace, rule: Rule, eta: float, tie: int, weights: tuple[float, float, float]
) -> Iterator[tuple[int, tuple[float, float, float]]]:
    """`tie` is the class that a score of 0 predicts. With 0, it is a mistake for both."""
    w1, w2, b = weights
    for i, ((x1, x2), y) in enumerate(zip(data.X.tolist(), data.y.tolist(), strict=True)):
        v1, v2, c = weights if rule.stale else (w1, w2, b)
        test = rule.test(v1 * x1 + v2 * x2 + c or tie, y)
        factor, shift = rule.w_factor(y, eta), rule.b_factor(y, eta)
        if test <= 0 and (factor or shift):
            w1, w2, b = w1 + factor * x1, w2 + factor * x2, b + shift
            yield i, (w1, w2, b)
