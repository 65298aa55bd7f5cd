"""Every point that a run looked at, the right ones too."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from perceptron_core.analysis.mistakes import mistakes_at
from perceptron_core.dual import Dual
from perceptron_core.support.deadline import paced

if TYPE_CHECKING:
    from perceptron_core.run import Run


class Visit(NamedTuple):
    epoch: int | None
    """The pass, from 1. None where the order has no epochs."""
    index: int  # type: ignore[assignment]
    score: float
    """w·x + b as the point found it."""
    updated: bool
    """In the batch order: whether the point is in the sum that ends this pass."""
    k: int
    """The updates made once this visit is over."""


def visits(run: Run) -> Iterator[Visit]:
    problem, count = run.problem, 0
    for k, (points, score) in enumerate(zip(_looked_at(run), _scores(run), strict=True)):
        used = set(run.picks[k : k + 1])
        if used and problem.batch:
            used = set(mistakes_at(run, k).tolist())
        for place, i in enumerate(paced(points), 1):
            index, ends = i % problem.size, k < run.updates and place == len(points)
            epoch = count // problem.size + 1 if run.order.has_epochs else None
            yield Visit(epoch, index, score(index), index in used, k + ends)
            count += 1


def _looked_at(run: Run) -> Iterator[range]:
    """For each step, the points that its weights were tried on. Indices may wrap round."""
    size, name = run.problem.size, run.order.name
    for pick, gap in zip(run.picks, map(int, run.gaps), strict=True):
        first = pick if name == "random" else pick + 1 - gap
        yield range(size) if name == "batch" else range(first, pick + 1)
    first = run.picks[-1] + 1 if name == "cyclic" and run.picks else 0
    if run.outcome != "converged" and not run.out_of_epochs:
        left = 0
    elif (per_epoch := run.per_epoch) is None:
        left = size
    else:
        left = len(per_epoch) * size - int(run.gaps.sum(dtype="int64"))
    yield range(first, first + left)


def _scores(run: Run) -> Iterable[Callable[[int], float]]:
    """For each step, what gives a point's w·x + b. Each serves only until the next is taken."""
    problem, unit = run.problem, run.problem.lattice.unit

    def by_weights(i: int) -> float:
        return int(problem.lattice[i] @ w + b * unit) / (problem.weight_unit * unit)

    def by_sums(i: int) -> float:
        numerator, denominator = model.sums.total(slice(i, i + 1))
        return float(problem.signs.item(i) * numerator * problem.rate / denominator)

    if run.linear:
        for weights in run.exact_weights:
            w, b = weights[:-1].astype(object), int(weights[-1])
            yield by_weights
    else:
        model = Dual(problem, run.kernel, run.updates * problem.most_per_update)
        yield by_sums
        for pick in run.picks:
            model.learn_from(pick)
            yield by_sums
