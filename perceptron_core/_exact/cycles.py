"""Finds where a run starts to repeat.

A run's state is its weights and its next mistake. The same state always leads to the same update,
so once one comes back, the run repeats for ever. `picks` here always ends with the next mistake.
"""

from collections.abc import Callable, Hashable
from typing import Protocol

import numpy as np

from perceptron_core.support.lattice import rounding_slack
from perceptron_core.support.orders import Model
from perceptron_core.support.problem import Problem

Cycle = tuple[int, int]
"""(start, period): the state after start + period updates is the first to repeat one."""


class Watcher(Protocol):
    def look(self, picks: list[int]) -> Cycle | None: ...

    def next_look(self, step: int) -> int: ...


class BySums:
    """For updates that take one point each. It looks back now and then, so steps cost nothing.

    In a cycle, the last few updates add up to 0. They then add up to 0 along any one direction
    too, which is quick to test in floats. Only those stretches are tested exactly.
    """

    def __init__(self, problem: Problem, first: int) -> None:
        self._problem = problem
        self._first = first
        """Before this step the points were given, so nothing need repeat."""
        self._direction = np.sin(np.arange(problem.features + 1) + 1)  # any uneven numbers do
        self._direction[-1] *= problem.bias

    def next_look(self, step: int) -> int:
        return 3 * step + 30

    def look(self, picks: list[int]) -> Cycle | None:
        problem = self._problem
        backwards = np.array(picks[self._first :][::-1], np.intp)
        upcoming, past = backwards[0], backwards[1:]
        periods = np.flatnonzero(past == upcoming) + 1
        if not len(periods):
            return None

        past = past[: periods[-1]]
        along = problem.X @ self._direction[:-1] + self._direction[-1]
        sums = np.abs((along[past] * problem.y[past]).cumsum())
        largest = (problem.features + 1) * problem.lengths[past].max() + sums.max()
        doubt = periods * rounding_slack(problem.features + 1) * largest
        zero = [0] * (problem.features + 1)
        for period in periods[sums[periods - 1] <= doubt].tolist():
            if problem.moved(zero, np.bincount(past[:period])) == zero:
                # A step earlier, the states were equal too if the same point was used.
                start = len(picks) - 1 - period
                while start > self._first and picks[start - 1] == picks[start - 1 + period]:
                    start -= 1
                return start, period
        return None


class ByStates:
    """For the dual form and the batch order. It notes each state's fingerprint as the run goes."""

    def __init__(self, model: Model, replay: Callable[[list[int]], Model]) -> None:
        self._model = model
        self._replay = replay
        self._seen: dict[Hashable, list[int]] = {}

    def next_look(self, step: int) -> int:
        return step + 1

    def look(self, picks: list[int]) -> Cycle | None:
        step = len(picks) - 1
        alike = self._seen.setdefault((self._model.fingerprint(), picks[-1]), [])
        for earlier in alike:
            if self._replay(picks[:earlier]).state() == self._model.state():
                return earlier, step - earlier
        alike.append(step)
        return None
