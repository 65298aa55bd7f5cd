"""Which points a run looked at, the right ones too. It all follows from the order and the picks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from perceptron_core.support.numeric import Indices
from perceptron_core.support.orders import Order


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


def gaps_between(picks: Indices, order: Order, size: int) -> Indices:
    """How many points were tested to find each pick."""
    gaps: Indices
    if order.name == "cyclic":
        gaps = (np.diff(picks, prepend=-1) - 1) % max(size, 1) + 1
    elif order.name == "first":
        gaps = picks + 1
    else:
        gaps = np.full_like(picks, size)
    gaps[: len(order.given)] = 1
    return gaps


def looked_at(picks: Indices, order: Order, size: int, after_last: int) -> Iterator[range]:
    """For each step, the points that its weights were tried on. Indices may wrap round.

    `after_last` is how many were looked at after the last update.
    """
    gaps = gaps_between(picks, order, size)
    for pick, gap in zip(picks.tolist(), gaps.tolist(), strict=True):
        if order.name == "batch":
            yield range(size)
        elif order.name == "random":
            yield range(pick, pick + 1)
        else:
            yield range(pick + 1 - gap, pick + 1)
    first = picks.item(-1) + 1 if order.name == "cyclic" and len(picks) else 0
    yield range(first, first + after_last)
