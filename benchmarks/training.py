"""train() beside a per-point NumPy loop and scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.report import Row, milliseconds
from perceptron_core import train
from perceptron_core.support.numeric import Floats

SHAPES = ((100, 2), (5_000, 2), (10_000, 10), (50_000, 20))


def numpy_loop(X: Floats, y: Floats, limit: int) -> list[tuple[Floats, float, int]]:
    w, b = np.zeros(X.shape[1]), 0.0
    history: list[tuple[Floats, float, int]] = []
    while True:
        before = len(history)
        for index, (x, label) in enumerate(zip(X, y, strict=True)):
            if label * (w @ x + b) <= 0:
                w, b = w + label * x, b + label
                history.append((w, b, index))
                if len(history) == limit:
                    return history
        if len(history) == before:
            return history


def sample(
    seed: int, size: int, features: int, flipped: float = 0, decimals: int = 4
) -> tuple[Floats, Floats]:
    """Gaussian points, none within 0.02 of a random hyperplane."""
    random = np.random.default_rng(seed)
    X, normal = (
        random.normal(size=(2 * size, features)).round(decimals),
        random.normal(size=features),
    )
    distances = X @ normal / np.linalg.norm(normal) - 0.3
    kept = (np.abs(distances) > 0.02).nonzero()[0][:size]
    return X[kept], np.sign(distances[kept]) * np.where(random.random(size) < flipped, -1, 1)


def _separable(X: Floats, y: Floats, name: str, target: str) -> Row:
    run = train(X, y, max_updates=10**6)
    peer = Perceptron(shuffle=False, tol=None, max_iter=len(run.per_epoch or ()))
    ours, fit = milliseconds(lambda: train(X, y, max_updates=10**6).w, partial(peer.fit, X, y))
    measured = f"{ours:.1f} ms for {run.updates:,} updates; scikit-learn {fit:.1f} ms"
    return Row(f"`train`, separable, {name}", measured, fit / ours, target)


def _noisy(X: Floats, y: Floats, name: str) -> Row:
    updates = train(X, y).updates
    ours, loop = milliseconds(lambda: train(X, y).w, partial(numpy_loop, X, y, updates))
    measured = f"{ours:.0f} ms for {updates:,} updates; NumPy loop {loop:.0f} ms"
    return Row(f"`train`, noisy, {name}", measured, loop / ours, "≥ 1×")


def measure(seed: int) -> Iterator[Row]:
    for decimals, digits, target in ((4, "4 decimals", "≥ 1.5×"), (17, "17 digits", "≥ 1×")):
        names = {shape: "{:,} × {}, {}".format(*shape, digits) for shape in SHAPES}
        for shape, name in names.items():
            yield _separable(*sample(seed, *shape, 0, decimals), name, target)
        for shape, name in names.items():
            yield _noisy(*sample(seed, *shape, 0.1, decimals), name)
