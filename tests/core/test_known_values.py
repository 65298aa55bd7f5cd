from itertools import islice

import numpy as np
import pytest
from sklearn.datasets import load_iris

from perceptron_core import datasets, gram_matrix, novikoff, steps, train

BOOK = datasets.book()
IRIS = load_iris().data[:100, :2], [-1] * 50 + [1] * 50
TOUCHING = [[0.1, 0.1], [0.3, 0.3], [0.2, 0.2]], [1, 1, -1]


def test_example_2_1_step_by_step():
    assert [(*w, b, point.index + 1) for w, b, point in steps(*BOOK)] == [
        (3, 3, 1, 1),
        (2, 2, 0, 3),
        (1, 1, -1, 3),
        (0, 0, -2, 3),
        (3, 3, -1, 1),
        (2, 2, -2, 3),
        (1, 1, -3, 3),
    ]
    report = novikoff(*BOOK)
    assert (report.R**2, report.gamma**2) == pytest.approx((26, 2 / 9))
    assert report.bound == 117


def test_example_2_2():
    run = train(*BOOK, form="dual")
    assert gram_matrix(BOOK.X).tolist() == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]
    assert (run.alpha.tolist(), run.b) == ([2, 0, 5], -3)


def test_the_books_second_solution():
    run = train(*BOOK, picks=[n - 1 for n in (1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3)])
    assert (*run.w, run.b, run.outcome) == (2, 1, -5, "converged")


@pytest.mark.parametrize(
    ("data", "options", "updates", "weights", "bound"),
    [
        (BOOK, {"start": (-20, -20, 50), "eta": 0.1}, 1153, None, 2534.75),
        (datasets.gate("and"), {}, 18, (3, 2, -4), 51),
        (datasets.gate("and"), {"eta": 0.1}, 18, (0.3, 0.2, -0.4), 51),
        (datasets.gate("or"), {}, 9, (2, 2, -1), 27),
        (([[1, 0], [-1, 0]], [1, -1]), {}, 2, (2, 0, 0), 2),
        (([[0, 0], [0.25, 0]], [-1, 1]), {}, 35, None, 69.0625),
        (([[-1, -1], [1, 0], [-1, 10]], [1, -1, 1]), {"bias": False}, 6, (-6, 5, 0), None),
        (IRIS, {}, 1518, (79, -100.7, -124), 22133.78),
        (datasets.schoolyard(), {}, 39, (-7.31, 8.76, 9), 1407.07),
    ],
)
def test_converging_runs(data, options, updates, weights, bound):
    run, report = train(*data, **options), novikoff(*data, **options)
    assert (run.outcome, run.updates, run.cycle) == ("converged", updates, None)
    assert weights is None or (*run.w, run.b) == weights
    assert bound is None or report.bound == pytest.approx(bound, abs=0.005)
    assert run.updates <= report.bound


@pytest.mark.parametrize(
    ("data", "order", "cycle"),
    [
        (datasets.gate("xor"), "cyclic", (0, 4)),
        (datasets.gate("xor"), "first", (7, 4)),
        (TOUCHING, "cyclic", (35, 4)),
        (datasets.schoolyard(stray=True), "cyclic", (898, 334)),
    ],
)
@pytest.mark.parametrize("form", ["primal", "dual"])
def test_cycles(data, order, cycle, form):
    run = train(*data, order=order, form=form, max_updates=sum(cycle))
    assert (run.outcome, run.cycle, run.updates) == ("cycle", cycle, sum(cycle))
    assert train(*data, order=order, form=form, max_updates=sum(cycle) - 1).outcome == "limit"
    assert novikoff(*data).separable is False


def test_xor_hulls_meet_in_the_middle_and_steps_never_end():
    assert novikoff(*datasets.gate("xor")).witness.tolist() == [0.5, 0.5]
    assert len(list(islice(steps(*datasets.gate("xor")), 50))) == 50


def test_a_hair_from_touching_is_separable():
    report = novikoff([[0.1, 0.1], [0.3, 0.3], [0.2, 0.2000001]], [1, 1, -1])
    assert report.separable is True
    assert report.bound == pytest.approx(9.4e14, rel=0.01)


def test_converging_on_the_last_allowed_update_counts_as_converged():
    assert [train(*BOOK, max_updates=n).outcome for n in (0, 6, 7)] == [
        "limit",
        "limit",
        "converged",
    ]


@pytest.mark.parametrize(
    "data", [datasets.gate("xor"), datasets.circles(200, 0.2, 1), datasets.moons(200, 0.15, 1)]
)
def test_rbf_converges_where_no_line_does(data):
    run = train(*data, kernel="rbf")
    assert novikoff(*data).separable is False
    assert run.outcome == "converged"
    assert run.updates <= novikoff(*data, kernel="rbf").bound


@pytest.mark.parametrize("generate", [datasets.clusters, datasets.narrow_margin])
def test_separable_generators_survive_rounding_and_repeat(generate):
    for seed in range(20):
        assert novikoff(*generate(200, 0, seed)).separable is True
    assert np.array_equal(generate(9, 1, 5).X, generate(9, 1, 5).X)
