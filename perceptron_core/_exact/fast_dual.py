"""The steps of dual.py, under any kernel. It keeps every point's score, so a test is a look-up."""

from collections.abc import Hashable, Iterable

import numpy as np

from perceptron_core._exact.gram import ExactSums
from perceptron_core._exact.rbf import RbfSums
from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import paced
from perceptron_core.support.numeric import Indices, Mask
from perceptron_core.support.problem import Problem

_NEARBY = 8  # the next mistake is often among so few points, where plain Python beats NumPy


class FastDual:
    """α and b part-way through a run from a zero start, in units of η."""

    def __init__(self, problem: Problem, kernel: Kernel, most_uses: int) -> None:
        self._problem = problem
        self._alpha = [0] * problem.size
        self._labels: list[int] = problem.signs.tolist()
        self._loses_ties: list[bool] = problem.loses_ties.tolist()
        self.b = 0
        self.sums: RbfSums | ExactSums
        if kernel.name == "rbf":
            self.sums = RbfSums(problem, kernel)
        else:
            self.sums = ExactSums(problem, kernel, most_uses)

    def first_mistake(self, start: int) -> int | None:
        """The first mistake from this point on, wrapping round."""
        for i, margin in enumerate(self.sums.margins[start : start + _NEARBY].tolist(), start):
            if margin < 0 or (margin == 0 and self._loses_ties[i]):
                return i
        wrong = self.wrong().tobytes()
        found = wrong.find(1, start)
        if found < 0:
            found = wrong.find(1)
        return found if found >= 0 else None

    def wrong(self) -> Mask:
        margins = self.sums.margins
        if self._problem.tie == "mistake":
            return np.asarray(margins <= 0)
        return np.where(margins == 0, self._problem.loses_ties, margins < 0)

    def mistakes(self) -> Indices:
        return self.wrong().nonzero()[0]

    def learn_from(self, i: int) -> None:
        """αᵢ ← αᵢ + η and b ← b + ηyᵢ. In the batch order, for every mistake and not only for i."""
        if self._problem.batch:
            self.learn_from_all(self.mistakes().tolist())
        else:
            self._use(i, 1)
            self.sums.settle()

    def learn_from_all(self, points: Iterable[int]) -> None:
        for i in paced(points, 1):
            self._use(i, 1)
        self.sums.settle()

    def jump_to(self, uses: Indices) -> None:
        """From the start straight to the α that these uses give."""
        for i in paced(np.flatnonzero(uses).tolist(), 1):
            self._use(i, int(uses[i]))
        self.sums.settle()

    def uses(self) -> Indices:
        """How many updates each point has taken part in."""
        return np.array(self._alpha, np.intp)

    def state(self) -> Hashable:
        """Two states are equal exactly when their w and b are."""
        return self.sums.state()

    def fingerprint(self) -> Hashable:
        """Quick to find. It is equal for equal states, and seldom for others."""
        return self.sums.fingerprint()

    def _use(self, i: int, times: int) -> None:
        self._alpha[i] += times
        if self._problem.bias:
            self.b += times * self._labels[i]
        self.sums.add(i, times)
