"""train() beside a per-point NumPy loop and scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.report import Row, milliseconds
from perceptron_core import train
from perceptron_core.exact import Floats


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


def sample(seed: int, size: int, features: int, flipped: float = 0) -> tuple[Floats, Floats]:
    """Gaussian points with four decimals, none within 0.02 of a random hyperplane."""
    random = np.random.default_rng(seed)
    X, normal = random.normal(size=(2 * size, features)).round(4), random.normal(size=features)
    distances = X @ normal / np.linalg.norm(normal) - 0.3
    kept = (np.abs(distances) > 0.02).nonzero()[0][:size]
    return X[kept], np.sign(distances[kept]) * np.where(random.random(size) < flipped, -1, 1)


def measure(seed: int) -> Iterator[Row]:
    for size, features in ((5_000, 2), (50_000, 20)):
        X, y = sample(seed, size, features)
        run = train(X, y, max_updates=10**6)
        passes = int(run.visits.sum()) // size + 2
        peer = Perceptron(shuffle=False, tol=None, max_iter=passes)
        ours = milliseconds(partial(train, X, y, max_updates=10**6))
        loop = milliseconds(partial(numpy_loop, X, y, 10**6), 1)
        fit = milliseconds(partial(peer.fit, X, y))
        name = f"`train`, separable, {size:,} × {features} ({run.updates:,} updates)"
        yield Row(
            name,
            f"{ours:.1f} ms; NumPy loop {loop:.0f} ms: {loop / ours:.0f}×",
            "10×",
            loop >= 10 * ours,
        )
        yield Row(
            "The same beside scikit-learn",
            f"its `fit` takes {fit:.1f} ms; ours is {ours / fit:.1f}× that",
            "level",
            ours <= 1.15 * fit,
        )
    for size, features in ((5_000, 2), (50_000, 20)):
        X, y = sample(seed, size, features, flipped=0.1)
        ours, loop = (
            milliseconds(partial(train, X, y)),
            milliseconds(partial(numpy_loop, X, y, 10_000)),
        )
        yield Row(
            f"`train`, noisy, {size:,} × {features}, 10,000 updates",
            f"{ours:.0f} ms; NumPy loop {loop:.0f} ms: {loop / ours:.1f}×",
            "faster",
            ours < loop,
        )
