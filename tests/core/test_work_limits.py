"""Long work can be interrupted, and is bounded. Both are checked by counting, not by timing."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
import reference

import perceptron_core as core
from perceptron_core import datasets, experiments
from perceptron_core._exact import guess, nearest
from perceptron_core.analysis.mistakes import mistake_bits
from perceptron_core.support import deadline
from perceptron_core.support.lattice import Lattice
from perceptron_core.support.problem import Problem

NOISY = datasets.label_noise(1_000, 0.1, 1)
WIDE = datasets.clusters(150, 0.3, 1, features=10)
BALL = np.random.default_rng(0).normal(size=(300, 3))
BALL /= np.linalg.norm(BALL, axis=1, keepdims=True)


@pytest.fixture
def clock(monkeypatch):
    """Each look at it takes a second, so a deadline of n seconds allows n checkpoints."""
    monkeypatch.setattr(deadline, "time", SimpleNamespace(thread_time=count().__next__))


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    "work",
    [
        lambda: core.train(*NOISY, max_updates=3_000),
        lambda: core.train(*NOISY, max_updates=3_000, order="random"),
        lambda: core.train(*NOISY, max_updates=150, order="batch"),
        lambda: list(core.train(*NOISY, max_epochs=3).visits()),
        lambda: core.train(*NOISY, max_updates=150, form="dual"),
        lambda: core.train(*NOISY, max_updates=150, kernel="rbf"),
        lambda: core.novikoff(*WIDE, kernel="rbf"),
        lambda: core.novikoff(*datasets.clusters(500, 0.3, 1, features=60)),
        lambda: core.gram_matrix(WIDE.X),
        lambda: core.convex_hull(BALL),
        lambda: experiments.learning_curve(150, sizes=[3]),
    ],
)
def test_long_work_passes_a_hundred_checkpoints(work):
    with pytest.raises(deadline.OutOfTime), deadline.deadline(100):
        work()


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize("analysis", [core.loss, core.pocket, core.averaged, mistake_bits])
def test_an_analysis_stops_at_its_deadline_and_can_be_done_again(analysis):
    run, twin = (core.train(*NOISY, max_updates=3_000) for _ in range(2))
    with pytest.raises(deadline.OutOfTime), deadline.deadline(2):
        _ = run.weights
    assert np.array_equal(run.weights, twin.weights)
    with pytest.raises(deadline.OutOfTime), deadline.deadline(25):
        analysis(run)
    np.testing.assert_equal(analysis(run), analysis(twin))


def test_the_margin_search_gives_up_on_two_thousand_support_points():
    report = core.novikoff(*datasets.clusters(2_000, 0.3, 1, features=10), kernel="rbf")
    assert (report.separable, report.gamma, report.bound) == (True, None, None)


@pytest.mark.parametrize("seconds", [1e-4, 1e-3, 3e-3, 1e-2])
@pytest.mark.parametrize("data", [WIDE, datasets.schoolyard(stray=True)])
def test_a_search_that_is_cut_short_says_nothing_false(monkeypatch, seconds, data):
    full = core.novikoff(*data)
    monkeypatch.setattr(guess, "_SECONDS", seconds)
    monkeypatch.setattr(nearest, "_CHECK_SECONDS", seconds)
    monkeypatch.setattr(nearest, "_EXACT_SECONDS", seconds)
    report = core.novikoff(*data)
    assert report.separable in (None, full.separable)
    assert report.gamma in (None, pytest.approx(full.gamma))
    assert seconds > 1e-4 or report.separable is None


def test_the_tie_at_a_zero_start_converts_no_point_to_integers(monkeypatch):
    X = np.random.default_rng(0).normal(size=(1_000, 5))
    converted, convert = [], Lattice.rows

    def counting(lattice, indices, *more):
        converted.extend(indices)
        return convert(lattice, indices, *more)

    monkeypatch.setattr(Lattice, "rows", counting)
    run = core.train(X, X[:, 0] > 0, order="random", max_updates=3)
    assert core.pocket(run).mistakes[0] == 1_000
    assert len(converted) <= 3


@pytest.mark.parametrize("order", ["cyclic", "first", "random"])
def test_crowds_of_near_ties_are_settled_once_for_each_kind_of_point(monkeypatch, order):
    random = np.random.default_rng(1)
    X = random.integers(0, 4, (50_000, 2)) / 3
    y = np.where((X.sum(axis=1) > 1) ^ (random.random(len(X)) < 0.1), 1, -1)
    asked, convert = [], Problem.exact_signed

    def counting(problem, indices, *more):
        asked.append(len(indices))
        return convert(problem, indices, *more)

    monkeypatch.setattr(Problem, "exact_signed", counting)
    run = core.train(X, y, order=order, max_updates=200)
    kept, bits = core.pocket(run), mistake_bits(run)
    assert 200 < sum(asked) < 4 * 32 * 201
    curves = core.loss(run)

    kinds, places, copies = np.unique(
        np.column_stack([X, y]), axis=0, return_inverse=True, return_counts=True
    )
    rows = np.array(reference.signed(kinds[:, :2], kinds[:, 2]))
    for k, weights in enumerate(np.cumsum([0 * rows[0], *rows[places[run.picks]]], axis=0)):
        scores = rows @ weights
        wrong = scores <= 0
        assert np.array_equal(np.unpackbits(bits[k], bitorder="little"), wrong[places])
        assert curves.loss[k] == float(-scores[wrong] @ copies[wrong].astype(object))
        assert kept.mistakes[k] <= curves.mistakes[k] == copies[wrong].sum()
        assert k == run.updates or wrong[places[run.picks[k]]]
    assert kept.mistakes[-1] == curves.mistakes.min()
