"""The perceptron in its dual form: Algorithm 2.2 in Li Hang, Statistical Learning Methods.

It never forms w = Σ αⱼyⱼxⱼ. The points enter through the Gram matrix G alone, so any kernel will
do. As in the primal form, `is_mistake` and `update` are the algorithm, and get scaled numbers.
"""

from collections.abc import Hashable, Iterable

import numpy as np

from perceptron_core._exact.gram import ExactSums
from perceptron_core._exact.rbf import RbfSums
from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import checkpoint
from perceptron_core.support.numeric import Exact, Indices, Mask
from perceptron_core.support.problem import Problem, Tie


def is_mistake(sum_alpha_y_G: Exact, b: Exact, y: Exact, tie: Tie) -> Exact:
    """yᵢ(Σⱼ αⱼyⱼGⱼᵢ + b) ≤ 0, or one of the other books' tests, as in the primal form."""
    if tie == "mistake":
        return y * (sum_alpha_y_G + b) <= 0
    output = sum_alpha_y_G + b >= 0 if tie == "positive" else sum_alpha_y_G + b > 0
    return output != (y > 0)


def update(alpha: int, b: int, y: int, eta: int, bias: bool) -> tuple[int, int]:
    """αᵢ ← αᵢ + η, b ← b + ηyᵢ."""
    alpha += eta
    if bias:
        b += eta * y
    return alpha, b


class Dual:
    """α and b from a zero start, in units of η, and Σⱼ αⱼyⱼGⱼᵢ for every point i."""

    def __init__(self, problem: Problem, kernel: Kernel, most_uses: int) -> None:
        self.alpha, self.b, self.problem = [0] * problem.size, 0, problem
        rbf = kernel.name == "rbf"
        self.sums = RbfSums(problem, kernel) if rbf else ExactSums(problem, kernel, most_uses)
        self.y = problem.signs.astype(self.sums.values.dtype)

    def learn_from(self, i: int) -> None:
        self.learn_from_all(self.mistakes().tolist() if self.problem.batch else [i])

    def learn_from_all(self, points: Iterable[int]) -> None:
        for i in points:
            checkpoint()
            before, y = self.alpha[i], self.problem.signs.item(i)
            self.alpha[i], self.b = update(before, self.b, y, 1, self.problem.bias)
            self.sums.add(i, (self.alpha[i] - before) * y)  # one row of G
        self.sums.settle(self.b)

    def exact_weights(self) -> list[int]:
        """α, then b."""
        return [*self.alpha, self.b]

    def wrong(self) -> Mask:
        return np.asarray(is_mistake(self.sums.values, self.sums.b, self.y, self.problem.tie))

    def mistakes(self) -> Indices:
        return self.wrong().nonzero()[0]

    def first_mistake(self, start: int) -> int | None:
        sums, y, tie = self.sums, self.problem.signs, self.problem.tie
        for i in range(start, min(start + 12, len(y))):  # the next mistake is usually near
            if is_mistake(sums.values.item(i), sums.b, y.item(i), tie):
                return i
        wrong = self.wrong().tobytes()
        offset = (wrong[start:] + wrong).find(1)
        return (start + offset) % len(y) if offset >= 0 else None

    def state(self) -> Hashable:
        return self.sums.state()
