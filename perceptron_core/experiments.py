"""Seeded experiments. Each trial has its own stream, so trials can be run in any batches."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from perceptron_core.analysis.margin import novikoff
from perceptron_core.datasets import narrow_margin
from perceptron_core.support.deadline import paced
from perceptron_core.support.errors import InputError
from perceptron_core.training import train

Trials = int | range
"""A number of trials, or the trial numbers to run."""

GAPS = (2, 1, 0.5, 0.25, 0.12, 0.06, 0.03, 0.015)
SIZES = (10, 20, 50, 100, 200)
_LIMIT = 200_000
_TEST_POINTS = 2_000


class OrderTrial(NamedTuple):
    seed: int
    """train(..., order="random", seed=seed) replays this trial."""
    updates: int
    converged: bool
    weights: tuple[float, ...]


class MarginTrial(NamedTuple):
    gap: float
    gamma: float
    bound: float
    updates: int


class SizeTrial(NamedTuple):
    size: int
    updates: int
    disagreement: float


def _streams(trials: Trials, seed: int) -> Iterable[RandomState]:
    numbers = range(trials) if isinstance(trials, int) else trials
    return (RandomState([seed, number]) for number in paced(numbers, 1))


def _draw_seed(random: RandomState) -> int:
    return int(random.randint(2**31 - 1))


def random_orders(
    X: ArrayLike, y: ArrayLike, trials: Trials = 200, seed: int = 0, **options: Any
) -> list[OrderTrial]:
    """Trains on the same data in many random orders.

    Args:
        X, y, options: As for `train`.
        trials: How many orders to try, or a range of trial numbers.
        seed: Fixes them all.

    >>> trials = random_orders([[3, 3], [4, 3], [1, 1]], [1, 1, -1], trials=20)
    >>> max(trial.updates for trial in trials) <= 117  # Novikoff's bound holds in any order
    True
    """
    results = []
    for own_seed in map(_draw_seed, _streams(trials, seed)):
        run = train(X, y, order="random", seed=own_seed, **options)
        weights = () if run.w is None else (*run.w.tolist(), run.b)
        results.append(OrderTrial(own_seed, run.updates, run.outcome == "converged", weights))
    return results


def margin_sweep(
    trials: Trials = 10, seed: int = 0, gaps: Iterable[float] = GAPS, size: int = 60
) -> list[MarginTrial]:
    """Each trial squeezes one random data set to each gap, and measures γ, the bound and k.

    Args:
        trials, seed: As for `random_orders`.
        gaps: Widths of the empty band between the classes.
        size: The number of points.

    >>> wide, narrow = margin_sweep(trials=1, gaps=[2, 0.1])
    >>> wide.bound < narrow.bound
    True
    """
    results, gaps = [], tuple(gaps)
    for own_seed in map(_draw_seed, _streams(trials, seed)):
        for gap in gaps:
            data = narrow_margin(size, gap, own_seed)
            report = novikoff(*data)
            if report.gamma is None or report.bound is None:
                raise InputError("A gap of {gap} leaves no margin.", gap=gap)
            updates = train(*data, max_updates=_LIMIT).updates
            results.append(MarginTrial(gap, report.gamma, report.bound, updates))
    return results


def learning_curve(
    trials: Trials = 1_000, seed: int = 0, sizes: Iterable[int] = SIZES
) -> list[SizeTrial]:
    """Homework 1 of Caltech's Learning From Data: learn a random line in [−1, 1]² from N points.

    The disagreement is the share of 2,000 fresh points on which the two lines differ.

    Args:
        trials, seed: As for `random_orders`.
        sizes: The values of N.

    >>> [trial.size for trial in learning_curve(trials=2, sizes=[10, 100])]
    [10, 100, 10, 100]
    """
    results, sizes = [], tuple(sizes)
    for random in _streams(trials, seed):
        first, second = random.uniform(-1, 1, (2, 2))
        normal = np.array([second[1] - first[1], first[0] - second[0]])
        fresh = random.uniform(-1, 1, (_TEST_POINTS, 2))
        for size in paced(sizes, 1):
            X = random.uniform(-1, 1, (size, 2))
            y = (X - first) @ normal >= 0
            run = train(X, y, order="random", seed=_draw_seed(random), max_updates=_LIMIT)
            assert run.w is not None
            differ = (fresh @ run.w + run.b >= 0) != ((fresh - first) @ normal >= 0)
            results.append(SizeTrial(size, run.updates, float(differ.mean())))
    return results
