"""Follows a learner's steps, and sees how far a rule explains them.

Learners work in floats, so nothing here asks for equality. A score within rounding of 0 counts as
a tie, and a tie may go either way.
"""

from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from perceptron_core.checking.slips import RIGHT, Rule
from perceptron_core.support.deadline import paced
from perceptron_core.support.numeric import Floats, Indices

TOLERANCE = 1e-5  # float32 passes


@dataclass(frozen=True)
class Trace:
    """One run of a learner on one data set."""

    X: Floats
    y: Floats
    weights: Floats
    """A row (w, b) for the start, and for each update."""
    named: list[int]
    """The point that the learner named for each update, or −1."""
    ending: str = "returned"
    unseen: int = 0
    """How many updates came before the first row. A random start is not known until then."""

    def scores(self, weights: Floats) -> Floats:
        """w·x + b for each point. One within rounding of 0 is given as 0."""
        scores: Floats = self.X @ weights[:-1] + weights[-1]
        size = np.abs(weights).max() * (np.abs(self.X).sum(axis=1) + 1)
        scores[np.abs(scores) <= TOLERANCE * size] = 0
        return scores

    def mistakes(self, step: int) -> Indices:
        """The points that are wrong under every tie rule."""
        return np.flatnonzero(self.y * self.scores(self.weights[step]) < 0)

    def true_ties(self, step: int) -> Indices:
        """The points on the line, if the weights are such that floats do not round."""
        weights = self.weights[step]
        if (weights * 1024 % 1).any():
            return np.empty(0, np.intp)
        return np.flatnonzero(self.X @ weights[:-1] + weights[-1] == 0)

    @property
    def updates(self) -> int:
        return len(self.weights) - 1

    @property
    def finished(self) -> bool:
        return self.ending == "returned" and not len(self.mistakes(-1))


class Followed(NamedTuple):
    picks: list[int]
    """The point behind each step, as far as the rule explains them."""
    eta: float | None
    """None if not even one step is explained."""


def follow(trace: Trace, rule: Rule = RIGHT) -> Followed:
    """By the η that explains the most steps."""
    best = Followed([], None)
    for eta in _possible_etas(trace):
        picks = _picks(trace, rule, eta)
        if len(picks) > len(best.picks):
            best = Followed(picks, eta)
        if len(picks) == trace.updates:
            break
    return best


def _possible_etas(trace: Trace) -> list[float]:
    """The first step's b is ±η, or its w is ±ηx for some point."""
    if not trace.updates:
        return []
    step = trace.weights[1] - trace.weights[0]
    lengths = np.linalg.norm(trace.X, axis=1)
    size = np.linalg.norm(step[:-1])
    along = (np.abs(trace.X @ step[:-1]) >= (1 - TOLERANCE) * size * lengths) & (lengths > 0)
    etas = [abs(step.item(-1)), *(size / lengths[along][:20]).tolist()]
    return [eta for eta in etas if eta > 0]


def _picks(trace: Trace, rule: Rule, eta: float) -> list[int]:
    X, y, weights = trace.X, trace.y, trace.weights
    moves = np.column_stack([rule.w_factor(y, eta)[:, None] * X, rule.b_factor(y, eta)])
    picks: list[int] = []
    pass_began = weights[0]
    for before, after in paced(pairwise(weights)):
        alike = _alike(moves, before, after)
        if rule.stale and len(alike) and picks and alike[0] <= picks[-1]:
            pass_began = before
        tests = rule.test(trace.scores(pass_began if rule.stale else before), y)
        allowed = alike[tests[alike] <= 0]
        if not len(allowed):
            break
        picks.append(int(allowed[0]))
    return picks


def _alike(moves: Floats, before: Floats, after: Floats) -> Indices:
    """Which of these moves lead from one row of weights to the next."""
    step = after - before
    slack = 1e-3 * np.abs(step).max() + 1e-6 * np.abs(before).max()
    return np.flatnonzero(np.abs(moves - step).max(axis=1) <= slack)


def groups_updates(trace: Trace) -> bool:
    """Whether each step adds up the updates of several points, at least one of them a mistake.

    A batch perceptron does that, and so does one that yields only once in each pass.
    """
    if not trace.updates:
        return True
    signed = trace.y[:, None] * np.column_stack([trace.X, np.ones(len(trace.X))])
    groups = np.array(list(product((0, 1), repeat=len(signed))))
    sums = groups @ signed
    lengths = np.linalg.norm(sums, axis=1)
    first = np.linalg.norm(trace.weights[1] - trace.weights[0])

    def explains(eta: float) -> bool:
        for before, after in pairwise(trace.weights):
            wrong = trace.y * trace.scores(before) <= 0
            if not (groups[_alike(eta * sums, before, after)] @ wrong).any():
                return False
        return True

    return any(map(explains, first / lengths[lengths > 0]))


def starts_at_zero(trace: Trace) -> bool:
    """From zero, the first w is a multiple of one point or of a sum of them, whatever the slip."""
    w = trace.weights[1, :-1]
    lengths = np.linalg.norm(trace.X, axis=1) * np.linalg.norm(w)
    if (np.abs(trace.X @ w) >= (1 - 1e-9) * lengths).any():
        return True
    return len(trace.X) <= 5 and groups_updates(replace(trace, weights=trace.weights[:2]))


def from_first_yield(trace: Trace, unseen: int) -> Trace:
    return replace(trace, weights=trace.weights[1:], named=trace.named[1:], unseen=unseen)
