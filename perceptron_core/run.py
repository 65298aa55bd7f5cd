"""A finished run: what was yielded, and what follows from that."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_core._exact.history import History, Weights
from perceptron_core._exact.predictions import positive_by_kernel, positive_by_weights
from perceptron_core.kernels import Kernel
from perceptron_core.support import display
from perceptron_core.support.deadline import blocks, paced
from perceptron_core.support.errors import InputError
from perceptron_core.support.labels import signs_in, usual_classes
from perceptron_core.support.lattice import rounded
from perceptron_core.support.numeric import Floats, Indices, Integers
from perceptron_core.support.orders import Order
from perceptron_core.support.outcomes import ENDINGS, Outcome
from perceptron_core.support.problem import Problem
from perceptron_core.support.visits import Visit, gaps_between, looked_at

EVERY_STEP = slice(None)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `train` did. Each history has one entry for every step k = 0 … updates.

    >>> from perceptron_core import train
    >>> run = train([[1, 0], [-1, 0]], [1, -1])
    >>> run.picks, run.weights.tolist()
    ([0, 1], [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [2.0, 0.0, 0.0]])
    """

    problem: Problem
    history: History
    outcome: Outcome
    hits: Indices
    """How many updates each point took part in."""
    order: Order | None
    """None for a learner of your own, which has its own order."""
    rule: str | None = "perceptron"
    """None for a learner of your own."""
    kernel: Kernel = field(default_factory=Kernel)
    cycle: tuple[int, int] | None = None
    """(start, period): the state after start + period updates is the first to repeat one."""
    out_of_epochs: bool = False
    """Whether the next update would have come after `max_epochs` passes."""
    only_result: bool = False
    """Whether the learner returned its last weights and yielded no steps."""
    safe_eta: float | None = None
    """If a rule blew up: an η at which it cannot."""

    @property
    def by_the_book(self) -> bool:
        """Whether every update is known to be the perceptron's, made on a mistake."""
        return self.rule == "perceptron"

    @property
    def linear(self) -> bool:
        return self.kernel.name == "linear"

    @property
    def classes(self) -> list[Any]:
        """The label that counts as −1, then the one that counts as +1."""
        return list(self.problem.classes.tolist())

    @property
    def indices(self) -> Indices:
        return self.history.picks

    @cached_property
    def picks(self) -> list[int]:
        """The point behind each update: in batch the lowest, and −1 if a learner named none."""
        return list(self.indices.tolist())

    @property
    def updates(self) -> int:
        return len(self.indices)

    # The last weights, and what they predict.

    @property
    def w(self) -> Floats | None:
        """The final w, or None under a kernel, where w lives in the feature space."""
        if not self.linear:
            return None
        return np.array([weight / self.weight_unit for weight in self._weights.last[:-1]])

    @property
    def b(self) -> float:
        if self.linear:
            return self._weights.last[-1] / self.weight_unit
        total = int(self.hits @ self.problem.signs) if self.problem.bias else 0
        return float(total * self.problem.rate)

    @property
    def alpha(self) -> Floats:
        """The final αᵢ of the dual form: η × the updates on point i, or twice that if doubled."""
        self.require_the_book("α")
        return self.times_eta(self.hits)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """sign(w·x + b) for each row of X, exactly, in the labels that `train` was given.

        A point on the line is positive, unless the run has tie="negative".

        >>> from perceptron_core import train
        >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, 0]).predict([[0, 0], [1, 2], [5, 5]]).tolist()
        [0, 1, 1]
        """
        if self.linear:
            positive = positive_by_weights(self.problem, self._weights.last, X)
        else:
            positive = positive_by_kernel(self.problem, self.kernel, self.hits, X)
        return self.problem.classes[positive.astype(np.intp)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy: the share of the rows of X for which `predict` gives the label in y.

        >>> from perceptron_core import train
        >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, 0]).score([[0, 0], [5, 5]], [1, 1])
        0.5
        """
        classes = self.problem.classes
        positive = self.predict(X) == classes[1]
        return float((positive == (signs_in(classes, y, len(positive)) > 0)).mean())

    # Every step.

    @property
    def weights(self) -> Floats:
        """ŵₖ = (w, b), one row for each step."""
        return self._weights.floats

    @property
    def exact_weights(self) -> Integers:
        """The same as whole numbers, in units of 1 / weight_unit."""
        return self._weights.whole

    @property
    def weight_unit(self) -> int:
        return self._weights.unit

    @property
    def biases(self) -> Floats:
        """bₖ."""
        return self.history.biases

    @property
    def w_norms(self) -> Floats:
        """‖wₖ‖, without the bias. Under the RBF kernel it is NaN where rounding hides it."""
        return self.history.w_norms

    @property
    def norms(self) -> Floats:
        """‖ŵₖ‖."""
        return np.asarray(np.hypot(self.w_norms, self.biases))

    @property
    def tests(self) -> Floats:
        """y(w·x + b) of each update's point just before that update. In batch, their sum."""
        return 0.0 - self._losses[1][:-1] if self.problem.batch else self.history.tests

    @property
    def used(self) -> Integers:
        """The running total of points used. Outside the batch order that is k."""
        if self.problem.batch:
            return np.append(0, self._losses[0][:-1].cumsum(dtype=np.int64))
        return np.arange(self.updates + 1)

    @property
    def sums(self) -> Floats:
        """Σ yx̂ over the points of each update. Its last entry is 0 where b is not learned."""
        self.require_the_book("Σ yx̂")
        unit = self.problem.exact_eta * self.problem.lattice.unit
        return rounded(np.diff(self.exact_weights, axis=0), unit)

    def wrong_at(self, step: int) -> Indices:
        bits = self.history.mistake_bits(np.array([step]))[0]
        return np.unpackbits(bits, bitorder="little").nonzero()[0]

    def points_of(self, k: int) -> list[int]:
        """The points behind update k, from 1."""
        if self.problem.batch:
            return list(self.wrong_at(k - 1).tolist())
        return [self.picks[k - 1]] if self.picks[k - 1] >= 0 else []

    def batches(self) -> Iterator[NDArray[np.uint8]]:
        """The points that a batch run used, as blocks of 0s and 1s with a row for each update."""
        bits = self.history.mistake_bits(EVERY_STEP)[:-1]
        for block in blocks(len(bits), bits.shape[1] // 8):
            yield np.unpackbits(bits[block], axis=1, count=self.problem.size, bitorder="little")

    # Epochs and visits.

    @property
    def cyclic(self) -> bool:
        """Whether the points are known to have been visited strictly in turn."""
        return self.order is not None and self.order.name == "cyclic" and not self.order.given

    @cached_property
    def gaps(self) -> Indices:
        """How many points were tested to find each update's point."""
        return gaps_between(self.indices, self._known_order, self.problem.size)

    @property
    def per_epoch(self) -> list[int] | None:
        """The updates in each pass, the last clean one included. None if the order has no passes.

        >>> from perceptron_core import train
        >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).per_epoch
        [2, 1, 1, 2, 1, 0]
        """
        if self.order is None or not self.order.has_epochs:
            return None
        epochs = (self.gaps.cumsum(dtype=np.int64) - 1) // max(self.problem.size, 1)
        counts: list[int] = np.bincount(epochs.astype(np.intp)).tolist()
        if self.outcome == "converged":
            counts.append(0)
        return counts[: self.order.max_epochs]

    def visits(self) -> Iterator[Visit]:
        """Lazily yields (epoch, index, score, updated, k) for each point that is looked at.

        >>> from perceptron_core import train
        >>> list(train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).visits())[1]
        Visit(epoch=1, index=1, score=22.0, updated=False, k=1)
        """
        order, size = self._known_order, self.problem.size
        stretches = looked_at(self.indices, order, size, self._visits_after_last_update)
        count = 0
        for k, (points, score) in enumerate(zip(stretches, self.history.scorers(), strict=True)):
            used = set(self.points_of(k + 1)) if k < self.updates else set()
            for i in paced(points):
                epoch = count // size + 1 if order.has_epochs else None
                made = k + 1 if used and i == points[-1] else k
                yield Visit(epoch, i % size, score(i % size), i % size in used, made)
                count += 1

    # For the rest of the core.

    def times_eta(self, counts: Integers) -> Floats:
        """counts × η, or × 2η if the step is doubled, rounded once."""
        return rounded(counts, self.problem.rate.denominator, self.problem.rate.numerator)

    def require_the_book(self, what: str) -> None:
        if not self.by_the_book:
            raise InputError("{what} belongs to the perceptron's own rule.", what=what)

    @property
    def _weights(self) -> Weights:
        if not isinstance(self.history, Weights):
            raise InputError("With a kernel, w lives in the feature space and has no coordinates.")
        return self.history

    @property
    def _known_order(self) -> Order:
        if self.order is None:
            raise InputError("A learner yields only its updates, so its visits are not known.")
        return self.order

    @property
    def _visits_after_last_update(self) -> int:
        if self.outcome != "converged" and not self.out_of_epochs:
            return 0
        if self.per_epoch is None:
            return self.problem.size
        return len(self.per_epoch) * self.problem.size - int(self.gaps.sum(dtype=np.int64))

    @cached_property
    def _losses(self) -> tuple[Indices, Floats]:
        return self.history.losses(EVERY_STEP)

    def __repr__(self) -> str:
        ending = ENDINGS[self.outcome].format(period=self.cycle and self.cycle[1])
        count = "1 update" if self.updates == 1 else f"{self.updates:,} updates"
        when = "(steps not yielded)" if self.only_result else f"after {count}"
        name, values = ("α", self.alpha) if self.w is None else ("w", self.w)
        text = f"{ending} {when}: {name} = {display.vector(values)}, b = {display.number(self.b)}"
        if self.safe_eta:
            text += f". η = {self.safe_eta:g} is safe"
        if usual_classes(self.problem.classes) is None:
            text += ". +1 is {1!r} and -1 is {0!r}".format(*self.classes)
        return text

    def _repr_html_(self) -> str:
        """The book's Table 2.1, with points numbered from 1. A kernel has no w to show."""

        def row(k: int) -> list[str]:
            points = [f"x<sub>{i + 1}</sub>" for i in self.points_of(k)] if k else []
            cells = [display.number(self.biases[k])]
            if self.linear:
                *w, b = self.weights[k]
                cells = [display.vector(w), *cells, display.equation(w, b)]
            return [str(k), display.joined(points), *cells]

        head = ["k", "Misclassified" if self.by_the_book else "Point"]
        head += ["w", "b", "w·x + b"] if self.linear else ["b"]
        return display.long_table(escape(repr(self)), head, self.updates + 1, row)
