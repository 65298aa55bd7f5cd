"""Teaching data. The generators use RandomState, whose stream NumPy promises never to change."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from perceptron_core.support.numeric import Floats


class Dataset(NamedTuple):
    X: Floats
    y: Floats


Generator = Callable[[int, float, int], Dataset]
_GATE_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def book() -> Dataset:
    """Example 2.1 in Li Hang, Statistical Learning Methods."""
    return Dataset(np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1]))


def gate(name: str) -> Dataset:
    outputs = {"and": [-1, -1, -1, 1], "or": [-1, 1, 1, 1], "xor": [-1, 1, 1, -1]}[name]
    return Dataset(np.array(_GATE_INPUTS, dtype=float), np.array(outputs, dtype=float))


def schoolyard(stray: bool = False) -> Dataset:
    """Two groups of twenty. One stray in the wrong group makes them inseparable."""
    random = RandomState(1)
    x1, y1, x2, y2 = (random.random(20) + shift for shift in (1.5, 0.5, 3, 0.5))
    X = np.column_stack([np.r_[x1, x2], np.r_[y1, y2]]).round(2)
    y = np.repeat([1.0, -1.0], 20)
    return Dataset(np.vstack([X, [3.5, 1]]), np.append(y, 1)) if stray else Dataset(X, y)


def clusters(size: int, gap: float, seed: int, features: int = 2) -> Dataset:
    """Two clouds on either side of an empty band about `gap` wide."""
    random, y = RandomState(seed), _alternating(size)
    depth = np.abs(random.normal(1, 0.6, size)).clip(max=3)
    across = random.normal(0, 1, (size, features - 1))
    return _turned(random, y * (gap / 2 + _ROUNDING * features + depth), across, y)


def narrow_margin(size: int, gap: float, seed: int) -> Dataset:
    """Evenly spread points, with two of each class on the edges of a band about `gap` wide."""
    random, y = RandomState(seed), _alternating(size)
    depth, across = random.uniform(0, 2.5, size), random.uniform(-3, 3, (size, 1))
    depth[-4:], across[-4:, 0] = 0, np.array([-2, -2, 2, 2])[-size:]
    return _turned(random, y * (gap / 2 + 2 * _ROUNDING + depth), across, y)


def overlap(size: int, noise: float, seed: int) -> Dataset:
    """Two Gaussian clouds, 2 apart, with standard deviation `noise`."""
    random, y = RandomState(seed), _alternating(size)
    return _turned(random, y + random.normal(0, noise, size), random.normal(0, noise, (size, 1)), y)


def label_noise(size: int, noise: float, seed: int) -> Dataset:
    """Separable clusters with the share `noise` of their labels flipped."""
    X, y = clusters(size, 0.5, seed)
    y[RandomState(seed).permutation(size)[: round(noise * size)]] *= -1
    return Dataset(X, y)


def circles(size: int, noise: float, seed: int) -> Dataset:
    random, y = RandomState(seed), _alternating(size)
    angle, radius = random.uniform(0, 2 * np.pi, size), np.where(y > 0, 1.2, 3)
    ring = np.column_stack([np.cos(angle), np.sin(angle)]) * radius[:, None]
    return _on_grid(ring + random.normal(0, noise, (size, 2)), y)


def moons(size: int, noise: float, seed: int) -> Dataset:
    random, y = RandomState(seed), _alternating(size)
    angle = random.uniform(0, np.pi, size)
    arcs = np.column_stack([2 * np.cos(angle) - 1, 2 * np.sin(angle) - 0.5]) * y[:, None]
    return _on_grid(arcs + random.normal(0, noise, (size, 2)), y)


_ROUNDING = 0.004  # per feature, more than rounding to 0.01 can move a point across the band


def _alternating(size: int) -> Floats:
    return np.resize([1.0, -1.0], size)


def _turned(random: RandomState, along: Floats, across: Floats, y: Floats) -> Dataset:
    """Turns the first axis to a random direction and moves the data off the origin."""
    X = np.column_stack([along, across])
    for axis in range(1, X.shape[1]):
        angle = random.uniform(0.3, 1.2) * random.choice([-1, 1])
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        X[:, [0, axis]] = X[:, [0, axis]] @ turn
    return _on_grid(X + random.uniform(0.5, 1.5, X.shape[1]), y)


def _on_grid(X: Floats, y: Floats) -> Dataset:
    return Dataset(X.round(2) + 0.0, y)
