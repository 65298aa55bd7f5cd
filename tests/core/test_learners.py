"""The plain loops equal the quick ones, and `train` records any learner truthfully."""

from itertools import islice

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import awkward, datasets, etas, tenths
from students import B_STEP, LOOP, TEST, W_STEP, YIELD, changed, learner, only_returning

from perceptron_core import (
    InputError,
    averaged,
    loss,
    mistakes_at,
    novikoff,
    pocket,
    proof_chain,
    steps,
    train,
)
from perceptron_core.conventions import general_perceptron
from perceptron_core.datasets import book, gate, schoolyard
from perceptron_core.dual import dual_perceptron
from perceptron_core.primal import perceptron


def as_rows(updates, count):
    return [([*map(float, w), float(b)], i) for w, b, i in islice(updates, count)]


def rows_of(run):
    return list(zip(run.weights[1:].tolist(), run.picks, strict=True))


@pytest.mark.parametrize(("plain", "form"), [(perceptron, "primal"), (dual_perceptron, "dual")])
@given(data=datasets(), eta=etas)
def test_the_quick_route_takes_the_books_steps(plain, form, data, eta):
    run = train(*data, eta=eta, form=form, max_updates=40)
    more = run.outcome == "converged"  # then the plain loop must end there too
    assert rows_of(run) == as_rows(plain(*data, eta), run.updates + more)


@settings(max_examples=400)
@given(
    data=datasets(),
    eta=etas,
    start=st.none() | st.lists(tenths | awkward, min_size=4, max_size=4),
    bias=st.booleans(),
    tie=st.sampled_from(["mistake", "positive", "negative"]),
    order=st.sampled_from(["cyclic", "first", "random", "batch"]),
    seed=st.integers(0, 9),
)
def test_the_quick_route_takes_every_conventions_steps(data, start, **options):
    options["start"] = start and start[: len(data[0][0]) + 1]
    run = train(*data, max_updates=30, **options)
    count = run.updates + (run.outcome == "converged")
    plain = as_rows(general_perceptron(*data, **options), count)
    assert rows_of(run) == plain
    assert [(row, point.index) for row, point in as_rows(steps(*data, **options), count)] == plain


def test_picks_come_first_in_the_plain_loop_too():
    *_, (w, b, _) = general_perceptron(*book(), picks=[0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2])
    assert [*w, b] == [2, 1, -5]


@pytest.mark.parametrize("own", [perceptron, dual_perceptron, steps])
@pytest.mark.parametrize("data", [book(), schoolyard()])
def test_the_books_rule_passed_as_a_learner_gives_the_same_run(own, data):
    ours, theirs = train(*data), train(*data, learner=own)
    assert (repr(theirs), rows_of(theirs)) == (repr(ours), rows_of(ours))
    for analysis in (loss, pocket):
        np.testing.assert_equal(analysis(theirs), analysis(ours))
    assert (theirs.tests.tolist(), theirs.by_the_book) == (ours.tests.tolist(), False)
    assert theirs.predict(data.X).tolist() == data.y.tolist()


@pytest.mark.parametrize(
    "changes",
    [
        {W_STEP: "w = 0.9 * w + eta * y[i] * X[i]"},
        {TEST: "True", "eta * y[i] * X[i]": "0.01 * (y[i] - w @ X[i] - b) * X[i]", B_STEP: "pass"},
        {"<= 0": "< 0"},
        {"w +=": "w -="},
        {"range(100)": "range(1)"},
        {"0.5": "0.1"},
    ],
)
@pytest.mark.parametrize("data", [book(), gate("and"), gate("xor")])
def test_any_rules_mistakes_and_ending_are_those_of_its_weights(changes, data):
    own = learner(changed(changes))
    run, rows = train(*data, learner=own), reference.signed(*data)
    yielded = [[*w, b] for w, b, _ in own(*data)]
    assert run.weights[-1].tolist() == (yielded or [[0, 0, 0]])[-1]
    exact = [[*map(reference.exact, weights)] for weights in run.weights]
    wrong = [reference.wrong(rows, weights) for weights in exact]
    assert [mistakes_at(run, k).tolist() for k in range(run.updates + 1)] == wrong
    assert loss(run).loss.tolist() == [
        float(-sum(reference.dot(rows[i], weights) for i in points))
        for weights, points in zip(exact, wrong, strict=True)
    ]
    assert run.outcome == ("stopped" if wrong[-1] else "converged")


@pytest.mark.parametrize(
    ("changes", "picks"),
    [
        ({}, [0, 2, 2, 2, 0, 2, 2]),
        ({f"    {YIELD}": YIELD}, [0, 2, 2, 2, 0, 2, 2]),
        ({YIELD: "yield w[:, None], np.array([b]), X[i]"}, [0, 2, 2, 2, 0, 2, 2]),
        ({YIELD: "yield w, b"}, [-1] * 7),
    ],
)
def test_weights_changed_in_place_repeats_and_columns_are_read(changes, picks):
    run = train(*book(), learner=learner(changed(changes)))
    assert (run.picks, (2 * run.weights).tolist()) == (picks, train(*book()).weights.tolist())
    assert "<td>7</td>" in run._repr_html_()


def test_a_function_that_only_returns_claims_no_count():
    run = train(*book(), learner=learner(only_returning(LOOP)))
    assert repr(run) == "Converged (steps not yielded): w = (0.5, 0.5), b = -1.5"


def test_the_limit_holds_and_a_learner_cannot_change_the_data():
    X, y = gate("xor")
    forever = {"for epoch in range(100)": "X *= 2\n    while True"}
    run = train(X, y, learner=learner(changed(forever)), max_updates=25)
    assert (run.outcome, run.updates, run.cycle, run.per_epoch) == ("limit", 25, None, None)
    assert run.problem.X.tolist() == X.tolist() == gate("xor").X.tolist()


def test_weights_that_blow_up_end_the_run_with_no_nan():
    run = train(*gate("xor"), learner=learner(changed({W_STEP: "w = w * 1e30 + 1", TEST: "True"})))
    assert (run.outcome, run.updates) == ("diverged", 2)
    assert np.isfinite(loss(run).loss).all()


def test_a_loop_that_hangs_is_stopped_and_keeps_its_steps():
    hangs = learner(changed({YIELD: f"{YIELD}\n                while b < 0: pass"}))
    run = train(*book(), learner=hangs)
    assert (run.outcome, run.picks) == ("stuck", [0, 2, 2])


def test_what_belongs_to_the_books_rule_is_refused_for_another():
    run = train(*book(), learner=perceptron)
    for ask in (
        lambda: run.alpha,
        lambda: proof_chain(run, novikoff(*book())),
        lambda: averaged(run),
    ):
        with pytest.raises(InputError):
            ask()


@given(datasets([reference.integers], most=5), st.integers(1, 30), st.booleans())
def test_averaging_over_epochs_is_the_mean_after_every_visit(data, epochs, limited):
    rows = reference.signed(*data)
    weights, seen = [0] * len(rows[0]), []
    for row in rows * epochs:
        if reference.dot(row, weights) <= 0:
            weights = [w + z for w, z in zip(weights, row, strict=True)]
        seen.append(weights)
    run = train(*data, max_epochs=epochs if limited else None)
    mean = [float(sum(column) / len(seen)) for column in zip(*seen, strict=True)]
    assert averaged(run, epochs=epochs).weights[-1].tolist() == mean


def test_averaging_beyond_a_run_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="stopped before"):
        averaged(train(*book(), max_epochs=2), epochs=3)
