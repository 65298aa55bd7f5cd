"""train() beside a per-point NumPy loop and scikit-learn, and check()."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.report import Row, milliseconds
from perceptron_core import check, train
from perceptron_core.support.numeric import Floats

SHAPES = {(100, 2): "", (5_000, 2): "", (10_000, 10): "≥ 1×", (50_000, 20): "≥ 1.5×"}
"""Points and features, with the target against scikit-learn."""
_OTHER_FORMS: dict[str, dict[str, Any]] = {
    "dual form": {"form": "dual"},
    "RBF kernel": {"kernel": "rbf"},
    "margin rule": {"rule": "margin"},
}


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


def student(X: Floats, y: Floats) -> Iterator[tuple[Floats, float, int]]:
    w, b, mistakes = np.zeros(X.shape[1]), 0.0, 1
    while mistakes:
        mistakes = 0
        for i in range(len(X)):
            if y[i] * (w @ X[i] + b) <= 0:
                w, b, mistakes = w + y[i] * X[i], b + y[i], mistakes + 1
                yield w, b, i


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
    return Row(f"`train`, noisy, {name}", measured, loop / ours, "≥ 2×")


def _other_forms(seed: int) -> Iterator[Row]:
    X, y = sample(seed, 2_000, 2, flipped=0.1)
    for name, options in _OTHER_FORMS.items():
        (ours,) = milliseconds(partial(train, X, y, max_updates=2_000, **options), repeats=3)
        yield Row(f"`train`, {name}, 2,000 noisy points and updates", f"{ours:.0f} ms")


def measure(seed: int) -> Iterator[Row]:
    for (size, features), target in SHAPES.items():
        yield _separable(*sample(seed, size, features), f"{size:,} × {features}", target)
    yield _separable(*sample(seed, 50_000, 20, decimals=17), "50,000 × 20, 17 digits", "")
    for size, features in SHAPES:
        yield _noisy(*sample(seed, size, features, flipped=0.1), f"{size:,} × {features}")
    yield from _other_forms(seed)
    if not check(student).ok:
        raise RuntimeError("A check that fails ends early, so its time would say nothing.")
    yield Row(
        "`check`, on a right NumPy loop", f"{milliseconds(partial(check, student))[0]:.0f} ms"
    )
