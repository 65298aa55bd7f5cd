"""A run in plain floats, for data whose whole numbers are too long for them.

While every score is further from 0 than rounding can have moved it, the picks are those of the
exact run, and only the last weights need whole numbers. At the first doubt the draft gives up.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NoReturn

import numpy as np

from perceptron_core._exact.lattice import rounding_slack
from perceptron_core._exact.scan import fits_floats, goes_by_sign, longest_weights
from perceptron_core.primal import Primal, is_mistake, update
from perceptron_core.support.numeric import Exact, Indices
from perceptron_core.support.problem import Problem


class DraftInDoubt(Exception):
    """A point may be on the line, or the weights may have repeated."""


@cache
def _only_adds(rule: Callable[..., tuple[Exact, Exact]]) -> bool:
    """False for an update that was edited. The bound on rounding would not hold for that."""
    for size, y, bias in product((1, 10**30, -(10**30)), (-1, 1), (False, True)):
        w, b = rule(size * np.array([2, -3], object), size, np.array([5, 7], object), y, 11, bias)
        if [*w, b] != [2 * size + 55 * y, -3 * size + 77 * y, size + 11 * y * bias]:
            return False
    return True


def worth_drafting(problem: Problem, most_updates: int) -> bool:
    slow = not problem.batch and not fits_floats(problem, longest_weights(problem, most_updates))
    return slow and goes_by_sign(is_mistake, problem.tie) and _only_adds(update)


class Draft(Primal):
    def __init__(self, problem: Problem) -> None:
        self._problem, self._test, self._tie = problem, is_mistake, problem.tie
        self._rows, self._all_sure, self._unit = problem.signed, False, 1
        self.X, self.eta, self.b = problem.X, float(problem.rate), problem.start.item(-1)
        self._begin(problem.start[:-1])
        self._taken: list[int] = []
        self._radius = problem.reach / problem.lattice.unit
        direction = np.sin(np.arange(problem.features + 1) + 1) / (problem.features + 1)
        direction[-1] *= problem.bias
        self._moves = self._rows @ direction
        self._allow_for(0)

    def learn_from(self, i: int) -> None:
        if len(self._taken) == self._allowed:
            self._rule_out_a_cycle()
            self._allow_for(3 * self._allowed + 500)
        self._taken.append(i)
        Primal.learn_from(self, i)

    def exact_weights(self) -> list[int]:
        self._rule_out_a_cycle()
        uses = np.bincount(np.array(self._taken, np.intp), minlength=self._size)
        return self._problem.weights_from(uses)

    def _allow_for(self, updates: int) -> None:
        """Each update rounds x, η, their product and the sum, none by more than ε‖ŵ‖ / 2."""
        problem, self._allowed = self._problem, updates
        longest = longest_weights(problem, updates) / problem.weight_unit
        slack = rounding_slack(problem.features + 3 * updates) * self._radius
        self._doubt[()] = slack * longest if updates or problem.start.any() else 0

    def _rule_out_a_cycle(self) -> None:
        """Once in a cycle, the last few updates always add up to 0, along any direction."""
        if self._taken:
            sums = np.abs(self._moves.take(self._taken[::-1]).cumsum())
            each = rounding_slack(len(self._floats)) * (self._radius + sums.max())
            if sums.min() <= len(sums) * each:
                raise DraftInDoubt

    def _is_wrong(self, i: int) -> Exact:
        if self._doubt:
            raise DraftInDoubt
        return self._at_zero(np.array(i))

    def _settle_for_now(self, points: Indices) -> NoReturn:
        raise DraftInDoubt
