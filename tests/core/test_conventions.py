"""Other courses' rules: their published answers, and a plain rational loop for all the rest."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from reference import datasets, dot, exact, integers, tenths
from sklearn.datasets import load_iris

from perceptron_app.homework.exercises import diagnose
from perceptron_core import (
    InputError,
    Kernel,
    averaged,
    loss,
    mistakes_at,
    novikoff,
    pocket,
    proof_chain,
    steps,
    train,
)
from perceptron_core.analysis.prediction import error_curves
from perceptron_core.cost import multiplications
from perceptron_core.datasets import book, gate

BOOK, AND, OR, XOR = book(), gate("and"), gate("or"), gate("xor")
IRIS = load_iris().data[:100, [0, 2]], [-1] * 50 + [1] * 50
HAGAN = [[2, 2], [1, -2], [-2, 2], [-1, 1]], [0, 1, 0, 1]
RASCHKA = {"eta": 0.1, "tie": "positive", "doubled": True}
THRESHOLD = {"start": (0.3, -0.1, -0.2), "bias": False, "tie": "positive"}


@pytest.mark.parametrize(
    ("data", "options", "updates", "weights", "per_epoch"),
    [
        (BOOK, {}, 7, (1, 1, -3), [2, 1, 1, 2, 1, 0]),
        (BOOK, {"eta": 2}, 7, (2, 2, -6), None),
        (BOOK, {"order": "batch"}, 12, (3, 1, -7), [1] * 12 + [0]),
        (AND, {"tie": "positive"}, 11, (2, 1, -3), None),
        (AND, {"tie": "negative"}, 10, (2, 1, -2), None),
        (OR, {"eta": 0.5, "tie": "positive"}, 5, (0.5, 0.5, -0.5), None),
        (OR, {"eta": 0.5, "tie": "negative"}, 4, (0.5, 0.5, 0), None),
        (IRIS, RASCHKA, 10, (-0.68, 1.82, -0.4), [2, 2, 3, 2, 1, 0]),
        (HAGAN, {"tie": "positive"}, 3, (-2, -3, 1), None),
        (AND, {**THRESHOLD, "eta": 0.1}, 6, (0.1, 0.1, -0.2), [2, 1, 2, 1, 0]),
    ],
)
def test_published_answers(data, options, updates, weights, per_epoch):
    run = train(*data, **options)
    assert (run.outcome, run.updates, (*run.w, run.b)) == ("converged", updates, weights)
    assert per_epoch in (None, run.per_epoch)
    assert run.score(*data) == 1


def test_a_batch_from_a_given_start():
    X, y = [[1, 4], [2, 3], [4, 1], [3, 2]], [1, 1, -1, -1]
    run = train(X, y, order="batch", start=[[0], [1], [0]])
    assert run.weights[1:].tolist() == [[-7, -2, -2], [-4, 5, 0]]


def test_a_batch_that_sums_to_zero_is_a_cycle():
    run = train(*XOR, order="batch")
    assert (run.cycle, run.sums.tolist(), run.used.tolist()) == ((0, 1), [[0, 0, 0]], [0, 4])
    assert novikoff(*BOOK, order="batch").bound == 3 * 117


def test_a_tie_rule_can_converge_where_nothing_separates_strictly():
    data, options = ([[1, 0], [-1, 0], [0, -1]], [1, 1, -1]), {"bias": False, "tie": "positive"}
    run, report = train(*data, **options), novikoff(*data, **options)
    assert (run.outcome, run.updates, run.w.tolist()) == ("converged", 1, [0, 1])
    assert (report.separable, report.bound) == (False, None)


def test_a_fixed_threshold_has_no_bound():
    run, report = train(*AND, **THRESHOLD), novikoff(*AND, **THRESHOLD)
    assert (run.outcome, report.separable, report.bound) == ("cycle", True, None)
    assert novikoff(*AND, start=(0, 0, 0.2), bias=False).separable is False
    with pytest.raises(InputError, match="fixed threshold"):
        proof_chain(run, report)


@st.composite
def cases(draw, orders=("cyclic", "first", "random", "batch"), zero_start=False, **kinds):
    X, y = draw(datasets(**kinds))
    options = {
        "eta": draw(st.sampled_from([1.0, 0.1, 1 / 3, 2.5, 1e50])),
        "order": draw(st.sampled_from(orders)),
        "tie": draw(st.sampled_from(["mistake", "positive", "negative"])),
        "doubled": draw(st.booleans()),
        "bias": draw(st.booleans()),
    }
    if not zero_start and draw(st.booleans()):
        options["start"] = [draw(tenths) for _ in range(len(X[0]) + 1)]
    return X, y, options


def floats(rows):
    return [[*map(float, row)] for row in rows]


@given(cases())
def test_every_history_follows_the_rule(case):
    X, y, options = case
    run, rows = train(X, y, max_updates=20, **options), reference.signed(X, y)
    sets, history = reference.course(X, y, run.updates + 1, **options)
    assert (run.outcome == "converged") == (len(sets) == run.updates)
    if run.cycle:
        assert (history[run.cycle[0]], sets[run.cycle[0]]) == (history[run.updates], sets[-1])
    sets, history = sets[: run.updates], history[: run.updates + 1]
    assert (run.picks, run.weights.tolist()) == ([used[0] for used in sets], floats(history))
    lazily = islice(steps(X, y, **options), run.updates)
    assert [[*w, b, p.index] for w, b, p in lazily] == [
        [*weights, i] for weights, i in zip(floats(history[1:]), run.picks, strict=True)
    ]
    assert run.used.tolist() == np.cumsum([0, *map(len, sets)]).tolist()
    assert run.hits.tolist() == [sum(i in used for used in sets) for i in range(len(X))]
    moves = np.array(reference.signed(X, y, options["bias"]))
    assert run.sums.tolist() == floats(moves[used].sum(axis=0) for used in sets)
    totals = [sum(dot(rows[i], history[k]) for i in used) for k, used in enumerate(sets)]
    assert run.tests.tolist() == [*map(float, totals)]
    curves = loss(run)
    for k, weights in enumerate(history):
        wrong = reference.wrong_under(options["tie"], X, y, weights)
        assert (mistakes_at(run, k).tolist(), curves.mistakes[k]) == (wrong, len(wrong))
        assert curves.loss[k] == float(-sum(dot(rows[i], weights) for i in wrong))
    assert pocket(run).mistakes[-1] == curves.mistakes.min()


@given(cases(zero_start=True))
def test_the_dual_form_follows_the_rule(case):
    X, y, options = case
    primal = train(X, y, max_updates=20, **options)
    rate = exact(options["eta"]) * (1 + options["doubled"])
    assert primal.alpha.tolist() == [float(rate * n) for n in primal.hits.tolist()]
    for how in ({"form": "dual"}, {"kernel": Kernel("polynomial", 1, 0)}):
        dual = train(X, y, max_updates=20, **options, **how)
        assert (dual.picks, dual.cycle, dual.b) == (primal.picks, primal.cycle, primal.b)
        for name in ("alpha", "hits", "used", "tests", "biases"):
            assert getattr(dual, name).tolist() == getattr(primal, name).tolist()
        assert list(dual.visits()) == list(primal.visits())
        assert dual.predict(X).tolist() == primal.predict(X).tolist()
        assert np.array_equal(*(error_curves(run, X, y)["last"] for run in (dual, primal)))
        assert multiplications(dual)[1] == multiplications(primal)[1]


@given(cases(orders=("cyclic", "batch")), st.integers(0, 5))
def test_visits_and_epochs_against_nested_loops(case, epochs):
    X, y, options = case
    run = train(X, y, max_epochs=epochs, **options)
    table, per_epoch = reference.by_epochs(X, y, epochs, **options)
    visits = list(run.visits())
    if run.cycle:  # it may be proven part-way through a pass
        assert (visits, visits[-1].k) == (table[: len(visits)], sum(run.per_epoch))
    else:
        assert (visits, run.per_epoch) == (table, per_epoch)
    assert run.updates == sum(run.per_epoch)


@pytest.mark.parametrize(
    ("options", "indices"),
    [
        ({"order": "first"}, [0, 0, 1, 2]),
        ({"picks": [1]}, [1, 2]),
        ({"order": "random", "picks": [1]}, [1, 2]),
    ],
)
def test_visits_without_epochs(options, indices):
    run = train(*BOOK, **options)
    visits = list(run.visits())
    assert [visit.index for visit in visits[: len(indices)]] == indices
    assert [visit.index for visit in visits if visit.updated] == run.picks
    assert sorted(visit.index for visit in visits[-3:] if not visit.updated) == [0, 1, 2]
    assert (run.per_epoch, visits[-1].epoch, visits[-1].k) == (None, None, run.updates)


@given(cases(numbers=(integers, tenths), most=5))
def test_the_bound_and_the_chain_hold(case):
    X, y, options = case
    run, report = train(X, y, max_updates=200, **options), novikoff(X, y, **options)
    if run.outcome == "converged" and options["tie"] == "mistake":
        assert report.separable
    if report.bound is not None:
        assert run.used[-1] <= report.bound * (1 + 1e-12)
        assert run.outcome != "cycle"
        chain = np.array(proof_chain(run, report)[:4])
        assert (np.diff(chain, axis=0) >= -1e-9 * chain[3]).all()
        assert (np.abs(chain[1] - run.weights @ report.w_opt) <= 1e-9 * chain[3]).all()


@given(datasets([integers], features=[1]), st.sampled_from([-2, 1]))
def test_separability_with_a_fixed_threshold(data, b):
    slopes = [Fraction(n, 24) for n in range(-60, 61)]  # one between any two values of −b / x
    some = any(not reference.wrong(reference.signed(*data), (w, b)) for w in slopes)
    assert novikoff(*data, start=[0, b], bias=False).separable is some


@given(cases(features=[2]), datasets(features=[2]))
def test_predictions_and_error_curves(case, test):
    X, y, options = case
    run, tie = train(X, y, max_updates=15, **options), options["tie"].replace("mistake", "positive")
    history = reference.course(X, y, run.updates, **options)[1]
    wrong = [reference.wrong_under(tie, *test, weights) for weights in history]
    curves = error_curves(run, *test)
    assert np.flatnonzero(run.predict(test[0]) != test[1]).tolist() == wrong[-1]
    assert run.score(*test) == pytest.approx(1 - len(wrong[-1]) / len(test[1]))
    assert curves["last"].tolist() == [*map(len, wrong)]
    assert curves["pocket"].tolist() == [len(wrong[k]) for k in pocket(run).step]
    assert ("averaged" in curves) == (options["order"] == "cyclic")
    if "averaged" in curves:
        totals, total = [history[0]], 0
        for visit in run.visits():
            total = total + np.array(history[visit.k])
            totals += [total] * visit.updated
        for counts, rule, data in (
            (curves["averaged"], tie, test),
            (averaged(run).mistakes, options["tie"], (X, y)),
        ):
            assert counts.tolist() == [len(reference.wrong_under(rule, *data, t)) for t in totals]


@given(cases(zero_start=True, numbers=[integers], features=[2], most=5), datasets([integers], [2]))
def test_rbf_signs_follow_the_rule(case, test):
    X, y, options = case
    run = train(X, y, kernel="rbf", max_updates=6, **options)
    counts, labels = run.hits.tolist() + [0] * len(test[1]), y + [1] * len(test[1])
    scores = reference.rbf_scores(X + test[0], labels, 1, counts, options["bias"])
    right_at_zero = {"mistake": 0, "positive": 1, "negative": -1}[options["tie"]]
    assert mistakes_at(run, run.updates).tolist() == [
        i for i, s in enumerate(scores[: len(X)]) if s < 0 or (s == 0 and y[i] != right_at_zero)
    ]
    positive = [s > 0 or (s == 0 and right_at_zero >= 0) for s in scores[len(X) :]]
    assert (run.predict(test[0]) > 0).tolist() == positive


@pytest.mark.parametrize("y", [[1, 1, -1], [1, 1, 0], [True, True, False], [1.0, 1.0, 0.0]])
def test_predictions_come_in_the_labels_given(y):
    assert repr(train(BOOK.X, y).predict(BOOK.X).tolist()) == repr(y)


def test_points_that_cannot_be_predicted():
    with pytest.raises(InputError, match="on 2 features, but these points have 3"):
        train(*BOOK).predict([[1, 2, 3]])
    with pytest.raises(InputError, match="rounding hides"):
        train(*BOOK, kernel="rbf", bias=False).predict([[1e20, 0]])


def test_the_cost_of_a_batch():
    # Three passes test 3 points of 2 features. α has no non-zero entry in the first, then 3.
    assert multiplications(train(*BOOK, order="batch", max_updates=3)) == (18, 12 + 18)


@pytest.mark.parametrize(
    ("options", "answer", "slip"),
    [
        ({"eta": 0.1, "doubled": True}, (0.6, 0.6, 0.2), "right"),
        ({"eta": 0.1, "doubled": True}, (6, 6, 2), "eta"),
        ({"order": "batch"}, (6, 5, 1), "right"),
        ({"order": "batch"}, (3, 3, 1), "only w"),
        ({"bias": False, "start": (0, 0, -1)}, (3, 3, -1), "right"),
        ({"bias": False, "start": (0, 0, -1)}, (3, 3, 0), "only b"),
    ],
)
def test_a_diagnosis_follows_the_rule(options, answer, slip):
    assert diagnose(train(*BOOK, **options), 1, answer) == slip
