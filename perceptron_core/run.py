"""A finished run. Its history is replayed from the picks, when first asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_core._exact.history import weight_history
from perceptron_core._exact.lattice import rounded
from perceptron_core.analysis import prediction
from perceptron_core.analysis.loss import Loss, loss
from perceptron_core.analysis.mistakes import batches
from perceptron_core.analysis.visits import Visit, visits
from perceptron_core.dual import Dual
from perceptron_core.kernels import Kernel
from perceptron_core.support import display
from perceptron_core.support.deadline import blocks
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_labels
from perceptron_core.support.numeric import Floats, Indices, Integers, Mask
from perceptron_core.support.orders import Order
from perceptron_core.support.problem import Problem

Outcome = Literal["converged", "cycle", "limit", "rounding"]


class DualHistory(NamedTuple):
    tests: Floats
    biases: Floats
    w_norms: Floats
    losses: Floats
    wrong: NDArray[np.uint8]  # one row per step, one bit per point, lowest bit first


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `train` did. Each history has one entry for every step k = 0 … updates.

    >>> from perceptron_core import train
    >>> run = train([[1, 0], [-1, 0]], [1, -1])
    >>> run.picks, run.weights.tolist()
    ([0, 1], [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [2.0, 0.0, 0.0]])
    """

    problem: Problem
    kernel: Kernel
    picks: list[int]
    """The index of the point behind each update. In batch, the lowest of those behind it."""
    outcome: Outcome
    """With "rounding", one more RBF update would leave a sign in doubt."""
    cycle: tuple[int, int] | None
    """(start, period): the state after start + period updates is the first to repeat one."""
    order: Order
    dual: bool
    out_of_epochs: bool
    """Whether the next update would have come after `max_epochs` passes."""
    _last: list[int]  # the final ŵ, or α and b, to spare a replay

    def __repr__(self) -> str:
        return display.run_text(self)

    def _repr_html_(self) -> str:
        return display.run_table(self)

    @property
    def updates(self) -> int:
        return len(self.picks)

    @property
    def linear(self) -> bool:
        return self.kernel.name == "linear"

    @cached_property
    def indices(self) -> Indices:
        return np.array(self.picks, dtype=np.intp)

    @property
    def cyclic(self) -> bool:
        """Whether the points were visited strictly in turn."""
        return self.order.name == "cyclic" and not self.order.given

    @cached_property
    def gaps(self) -> Indices:
        """How many points were tested to find each update's mistake."""
        size = self.problem.size
        gaps: Indices
        if self.order.name == "cyclic":
            gaps = (np.diff(self.indices, prepend=-1) - 1) % max(size, 1) + 1
        elif self.order.name == "first":
            gaps = self.indices + 1
        else:
            gaps = np.full_like(self.indices, size)
        gaps[: len(self.order.given)] = 1
        return gaps

    @property
    def per_epoch(self) -> list[int] | None:
        """The updates in each pass, the last clean one included. None if the order has no passes.

        >>> from perceptron_core import train
        >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).per_epoch
        [2, 1, 1, 2, 1, 0]
        """
        if not self.order.has_epochs:
            return None
        epochs = (self.gaps.cumsum(dtype=np.int64) - 1) // max(self.problem.size, 1)
        counts: list[int] = np.bincount(epochs.astype(np.intp)).tolist()
        return (counts + [0] * (self.outcome == "converged"))[: self.order.max_epochs]

    def visits(self) -> Iterator[Visit]:
        """Lazily yields (epoch, index, score, updated, k) for each point that is looked at.

        >>> from perceptron_core import train
        >>> list(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).visits())[1]
        Visit(epoch=1, index=1, score=22.0, updated=False, k=1)
        """
        return visits(self)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """sign(w·x + b) for each row of X, exactly, in the labels that `train` was given.

        A point on the line is positive, unless the run has tie="negative".

        >>> from perceptron_core import train
        >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, 0]).predict([[0, 0], [1, 2], [5, 5]]).tolist()
        [0, 1, 1]
        """
        return self.problem.classes[prediction.is_positive(self, X).astype(np.intp)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy: the share of the rows of X for which `predict` gives the label in y.

        >>> from perceptron_core import train
        >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, 0]).score([[0, 0], [5, 5]], [1, 1])
        0.5
        """
        positive = prediction.is_positive(self, X)
        return float((positive == (as_labels(y, len(positive)) > 0)).mean())

    @cached_property
    def hits(self) -> Indices:
        """How many updates each point took part in."""
        if self.problem.batch:
            none = np.zeros(self.problem.size, np.intp)
            return sum((used.sum(axis=0, dtype=np.intp) for used in batches(self)), none)
        return np.bincount(self.indices, minlength=self.problem.size)

    @property
    def used(self) -> Integers:
        """The running total of points used. Outside the batch order that is k."""
        if self.problem.batch:
            return np.append(0, self._loss.mistakes[:-1].cumsum(dtype=np.int64))
        return np.arange(self.updates + 1)

    @property
    def sums(self) -> Floats:
        """Σ yx̂ over the points of each update. Its last entry is 0 where b is not learned."""
        unit = self.problem.exact_eta * self.problem.lattice.unit
        return rounded(np.diff(self.exact_weights, axis=0), unit)

    @property
    def alpha(self) -> Floats:
        """The final αᵢ of the dual form: η × the updates on point i, or twice that if doubled."""
        return self.times_eta(np.array(self._last[:-1], np.int64) if self.dual else self.hits)

    @property
    def w(self) -> Floats | None:
        """The final w, or None under a kernel, where w lives in the feature space."""
        return self._final()[:-1] if self.linear else None

    @property
    def b(self) -> float:
        return float(self._final()[-1] if self.linear else self._last[-1] * self.problem.rate)

    def times_eta(self, counts: Integers) -> Floats:
        """counts × η, or × 2η if the step is doubled, rounded once."""
        return rounded(counts, self.problem.rate.denominator, self.problem.rate.numerator)

    @cached_property
    def weights(self) -> Floats:
        """ŵₖ = (w, b), one row for each step."""
        return rounded(self.exact_weights, self.problem.weight_unit)

    @cached_property
    def exact_weights(self) -> Integers:
        """The same in units of 1 / problem.weight_unit: int64 below 2⁵³, else Python integers."""
        if not self.linear:
            raise InputError("With a kernel, w lives in the feature space and has no coordinates.")
        return weight_history(self.problem, self.indices)

    @cached_property
    def biases(self) -> Floats:
        """bₖ."""
        return self.weights[:, -1] if self.linear else self.dual_history.biases

    @cached_property
    def w_norms(self) -> Floats:
        """‖wₖ‖, without the bias. Under the RBF kernel it is NaN where rounding hides it."""
        if self.linear:
            return np.asarray(np.linalg.norm(self.weights[:, :-1], axis=1))
        return self.dual_history.w_norms

    @property
    def norms(self) -> Floats:
        """‖ŵₖ‖."""
        return np.asarray(np.hypot(self.w_norms, self.biases))

    @cached_property
    def tests(self) -> Floats:
        """y(w·x + b) of each update's point just before that update; never above 0.

        In the batch order it is the sum over the update's points.
        """
        if self.problem.batch:
            return 0.0 - self._loss.loss[:-1]
        if not self.linear:
            return self.dual_history.tests
        problem, before = self.problem, self.exact_weights[:-1]
        scores = np.empty(self.updates, before.dtype)
        for block in blocks(*before.shape):
            rows = problem.exact_signed(self.indices[block], before.dtype)
            scores[block] = (before[block] * rows).sum(axis=1)
        return rounded(scores, problem.weight_unit * problem.lattice.unit)

    @cached_property
    def dual_history(self) -> DualHistory:
        model = Dual(self.problem, self.kernel, self.updates * self.problem.most_per_update)
        eta = self.problem.rate.as_integer_ratio()

        def summed_scores(points: Mask | slice) -> float:
            numerator, denominator = model.sums.total(points)
            return numerator * eta[0] / (denominator * eta[1])

        tests, biases, squares, losses = [], [], [], []
        wrong = np.empty((self.updates + 1, (self.problem.size + 7) // 8), np.uint8)
        for k, i in enumerate([*self.picks, None]):
            mistakes = model.wrong()
            wrong[k] = np.packbits(mistakes, bitorder="little")
            losses.append(0.0 - summed_scores(mistakes))
            biases.append(model.b)
            squares.append(model.sums.square())
            if i is not None:
                tests.append(summed_scores(slice(i, i + 1)))
                model.learn_from(i)
        b, norms = self.times_eta(np.array(biases)), np.sqrt(squares) * float(self.problem.rate)
        return DualHistory(np.array(tests), b, norms, np.array(losses), wrong)

    @cached_property
    def _loss(self) -> Loss:
        return loss(self)

    @property
    def exact_last(self) -> list[int]:
        """The last row of `exact_weights`, without the history. Under a kernel, α and b over η."""
        if self.dual and self.linear:
            return self.problem.weights_from(np.array(self._last[:-1], np.int64))
        return self._last

    def _final(self) -> Floats:
        return np.array([weight / self.problem.weight_unit for weight in self.exact_last])
