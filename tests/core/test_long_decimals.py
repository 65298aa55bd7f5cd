"""Floats of 17 digits: their bulk conversion, and runs that find their mistakes in floats."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core import train
from perceptron_core.primal import perceptron
from perceptron_core.support.decimals import shortest
from perceptron_core.support.lattice import Lattice


def meant(values):
    pairs = zip(*(part.tolist() for part in shortest(np.array(values))), strict=True)
    return [digits / Fraction(10) ** places for digits, places in pairs]


def noisy(seed, size, features):
    random = np.random.default_rng(seed)
    X = random.normal(size=(size, features)) * 10.0 ** random.integers(-3, 3, features)
    return X, np.where(X[:, 0] / X[:, 0].std() > random.normal(size=size), 1, -1)


@given(st.lists(st.floats(-1e50, 1e50), min_size=1))
def test_any_float_gets_the_digits_of_its_repr(values):
    assert meant(values) == [*map(reference.exact, values)]


def test_so_do_floats_at_the_edges_of_rounding():
    random = np.random.default_rng(0)
    spread = random.normal(size=6_000) * 10.0 ** random.integers(-8, 18, 6_000)
    rounded = [float(f"{value:.{random.integers(12, 17)}g}") for value in spread[:2_000]]
    halves = random.integers(1, 2**20, 6_000) * 2.0 ** random.integers(-40, 30, 6_000)
    powers = np.concatenate([2.0 ** np.arange(-30, 60), [float(f"1e{n}") for n in range(-9, 19)]])
    values = np.concatenate([spread, rounded, halves, powers, 2.0**49 + np.arange(64) / 8])
    values = np.concatenate([values, np.nextafter(values, 0), np.nextafter(values, np.inf)])
    assert meant(values) == [*map(reference.exact, values)]


@pytest.mark.parametrize("last", [[0.0, 1.0], [1e-50, -1e50], [1.2345678901234567e-50, 7e22]])
def test_rows_in_bulk_and_their_total_are_exact(last):
    X = np.vstack([noisy(0, 2_500, 2)[0], last])
    lattice, everyone = Lattice(X), np.arange(len(X))
    rows = np.array([[reference.exact(value) * lattice.unit for value in x] for x in X])
    amounts = np.random.default_rng(1).integers(-(10**6), 7 * 10**6, len(X))
    assert lattice.rows(everyone).tolist() == rows.tolist()
    assert lattice[len(X) - 1].tolist() == rows[-1].tolist()
    assert lattice.total(everyone, amounts).tolist() == (amounts.astype(object) @ rows).tolist()


@pytest.mark.parametrize("order", ["cyclic", "first", "random"])
@pytest.mark.parametrize("features", [1, 2, 5])
@pytest.mark.parametrize(
    "options",
    [{}, {"bias": False, "tie": "negative"}, {"eta": 1 / 3, "doubled": True, "tie": "positive"}],
)
@pytest.mark.parametrize("start", [0, 0.7])
def test_a_long_run_is_that_of_the_reference(order, features, options, start):
    X, y = noisy(features, 12, features)
    usual = {"eta": 1, "tie": "mistake", "doubled": False, "bias": True}
    options = usual | options | {"order": order, "start": [start] * (features + 1)}
    run = train(X, y, max_updates=520, **options)
    used, history = reference.course(X, y, run.updates, **options)
    assert [[pick] for pick in run.picks] == used
    assert [*run.w, run.b] == run.weights[-1].tolist() == [*map(float, history[-1])]


@pytest.mark.parametrize("limit", [*range(1, 16), 499, 10**7])
def test_a_cycle_with_no_tie_is_found_at_its_first_repeat(limit):
    a, b = 0.1 + 0.2, 2 / 3
    X, y = [[a, a], [a, b], [b, a], [b, b]], [-1, 1, 1, -1]
    run = train(X, y, start=[0.01, 0.02, 0.03], max_updates=limit)
    picks, history = reference.perceptron(X, y, 40, start=[0.01, 0.02, 0.03])
    states = list(zip(picks, history, strict=False))
    end = next(k for k, state in enumerate(states) if state in states[:k])
    start = states.index(states[end])
    assert (run.cycle, run.updates) == (
        ((start, end - start), end) if limit >= end else (None, limit)
    )
    assert all(reference.dot(z, w) for z in reference.signed(X, y) for w in history)


def test_a_late_tie_is_settled_exactly():
    X, y = noisy(3, 6_000, 2)
    X[:, 1] = 0
    w, b = (before := train(X, y, max_epochs=1)).w, before.b
    # A last point, within rounding of the line that the first pass ends on.
    X, y = np.vstack([X, [-b / w[0], 0]]), np.append(y, 1)
    assert before.updates > 1_000
    reported = []
    run = train(X, y, max_updates=4_000, progress=reported.append)
    assert reported == [1_000, 2_000, 3_000, 4_000]
    assert run.picks == [i for _, _, i in islice(perceptron(X, y), 4_000)]
