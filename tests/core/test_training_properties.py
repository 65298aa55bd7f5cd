from itertools import islice

import numpy as np
import pytest
import reference
from hypothesis import assume, given
from hypothesis import strategies as st
from reference import datasets, etas, integers, orders, tenths
from sklearn.linear_model import Perceptron
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from perceptron_core import Kernel, averaged, loss, mistakes_at, pocket, steps, train, training
from perceptron_core.analysis.mistakes import mistake_bits


def floats(history):
    return [[float(value) for value in weights] for weights in history]


@given(datasets(), etas, orders, st.booleans(), st.data())
def test_same_run_as_fractions(data, eta, order, bias, more):
    start = [more.draw(tenths) for _ in data[0][0]] + [more.draw(tenths) * bias]
    options = {"eta": eta, "order": order, "bias": bias, "start": start, "seed": 3}
    picks, history = reference.perceptron(*data, 40, **options)
    taken = list(islice(steps(*data, **options), 40))
    assert [step.point.index for step in taken] == picks
    assert [[*w, b] for w, b, _ in taken] == floats(history[1:])
    run = train(*data, max_updates=40, **options)
    assert run.weights.tolist() == floats(history[: run.updates + 1])
    assert [*run.w, run.b] == run.weights[-1].tolist()


@pytest.mark.parametrize("order", ["cyclic", "first", "random"])
@pytest.mark.parametrize("step", [0.1, 1 / 3])
def test_block_scan_on_many_points_with_ties(order, step):
    X = np.random.default_rng(5).integers(-9, 10, (900, 2)) * step
    y = np.where(X @ [3, -2] > 0.05, 1, -1)
    assert (
        train(X, y, order=order, max_updates=25).picks
        == reference.perceptron(X, y, 25, order=order)[0]
    )


@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
@pytest.mark.parametrize("step", [1, 1 / 3])
@pytest.mark.parametrize(("size", "features"), [(40, 2), (40, 3), (1_300, 2), (1_300, 3)])
def test_the_scan_wraps_round_among_ties(size, features, step, tie):
    whole = np.random.default_rng(size).integers(-2, 3, (size, features))
    X, y = whole * step, np.where(whole[:, 0] > whole[:, 1], 1, -1)
    y[[1, size // 2, -1]] *= -1
    rows, picks = np.array(reference.signed(X, y)), []
    weights, right_at_zero = 0 * rows[0], {"mistake": 0, "positive": 1, "negative": -1}[tie]
    for i in [*range(size)] * 3:
        if (score := rows[i] @ weights) < 0 or (score == 0 and y[i] != right_at_zero):
            weights, picks = weights + rows[i], [*picks, i]
    assert [step.point.index for step in islice(steps(X, y, tie=tie), len(picks))] == picks
    run = train(X, y, tie=tie, max_epochs=3)
    assert run.picks == picks[: run.updates if run.cycle else None]


@pytest.mark.parametrize("digits", range(4, 16))
def test_ties_hold_on_both_sides_of_where_floats_stop_being_exact(digits):
    # The second point scores exactly 1 after the first update, as the difference of huge products.
    big = 10**digits + 7
    X, y = [[big, big - 1], [big, -big - 1], [-3, 5]], [1, 1, -1]
    assert (
        train(X, y, bias=False, max_updates=9).picks == reference.perceptron(X, y, 9, bias=False)[0]
    )


@given(datasets(), etas, orders)
def test_eta_only_rescales(data, eta, order):
    plain, scaled = (train(*data, eta=rate, order=order, max_updates=40) for rate in (1, eta))
    assert (scaled.picks, scaled.cycle) == (plain.picks, plain.cycle)
    assert scaled.weights == pytest.approx(eta * plain.weights, rel=1e-15, abs=0)


@given(datasets(), etas, orders, st.booleans())
def test_dual_takes_the_primal_steps(data, eta, order, bias):
    options = {"eta": eta, "order": order, "bias": bias, "max_updates": 60}
    primal, dual = train(*data, **options), train(*data, form="dual", **options)
    assert (dual.picks, dual.outcome, dual.cycle) == (primal.picks, primal.outcome, primal.cycle)
    # (x·z + 0)¹ is x·z, but as a kernel it makes the run work out everything without w.
    assume(np.abs(data[0]).max() < 1e40)
    blind = train(*data, kernel=Kernel("polynomial", degree=1, offset=0), **options)
    assert blind.tests.tolist() == primal.tests.tolist()
    assert loss(blind).loss.tolist() == loss(primal).loss.tolist()
    assert blind.w_norms == pytest.approx(primal.w_norms)


@given(datasets([integers], most=6), st.sampled_from(["cyclic", "first"]))
def test_a_cycle_repeats_and_is_the_first(data, order):
    run = train(*data, order=order, max_updates=150)
    picks, history = reference.perceptron(*data, 2 * run.updates + 2, order=order)
    states = list(zip(history, picks, strict=False))
    assert len(set(states[: run.updates])) == run.updates
    if run.cycle:
        start, period = run.cycle
        assert states[start : start + period] == states[start + period : start + 2 * period]
    else:
        assert len(set(states[: run.updates + 1])) == len(states[: run.updates + 1])


@pytest.mark.parametrize("form", ["primal", "dual"])
def test_equal_hashes_are_not_taken_for_a_cycle(monkeypatch, form):
    monkeypatch.setattr(training, "hash", lambda state: 0, raising=False)
    X, y = [[0.1, 0.1], [0.3, 0.3], [0.2, 0.2]], [1, 1, -1]
    assert train(X, y, form=form).cycle == (35, 4)


@given(datasets([integers], most=12))
def test_agrees_with_scikit_learn(data):
    X, y = data[0] + [[9.0] * len(data[0][0])] * 2, data[1] + [1, -1]
    picks = [step.point.index for step in islice(steps(X, y), 400)]
    passes = np.cumsum(np.diff(picks, prepend=len(X)) <= 0)
    w, b, _ = list(islice(steps(X, y), np.count_nonzero(passes <= 5)))[-1]
    peer = Perceptron(shuffle=False, tol=None, max_iter=5).fit(X, y)
    assert [*peer.coef_[0], *peer.intercept_] == [*w, b]


@given(datasets(), etas)
def test_mistakes_loss_pocket_and_bits(data, eta):
    run = train(*data, eta=eta, max_updates=30)
    rows, history = reference.signed(*data), reference.perceptron(*data, run.updates, eta)[1]
    curves, kept, bits = loss(run), pocket(run), mistake_bits(run)
    for k, weights in enumerate(history):
        wrong = reference.wrong(rows, weights)
        assert mistakes_at(run, k).tolist() == wrong
        assert curves.mistakes[k] == len(wrong)
        assert curves.loss[k] == float(-sum(reference.dot(rows[i], weights) for i in wrong))
        assert kept.step[k] == curves.mistakes[: k + 1].argmin()
        assert np.unpackbits(bits[k], bitorder="little").nonzero()[0].tolist() == wrong
    assert (np.diff(kept.mistakes) <= 0).all()


@given(datasets(), etas)
def test_averaged_against_a_visit_by_visit_sum(data, eta):
    run = train(*data, eta=eta, max_updates=25)
    rows = reference.signed(*data)
    weights = total = np.zeros(len(rows[0]), dtype=object)
    means, visits = [weights], 0
    while len(means) <= run.updates:
        row = np.array(rows[visits % len(rows)], dtype=object)
        mistake = row @ weights <= 0
        weights = weights + mistake * reference.exact(eta) * row
        total, visits = total + weights, visits + 1
        if mistake:
            means.append(total / visits)
    assert averaged(run).weights.tolist() == floats(means)
    assert averaged(run).mistakes.tolist() == [len(reference.wrong(rows, mean)) for mean in means]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("kernel", "peer"),
    [
        (
            Kernel("polynomial", 3, 0.5),
            lambda X: polynomial_kernel(X, degree=3, gamma=1, coef0=0.5),
        ),
        (Kernel("rbf", sigma=0.7), lambda X: rbf_kernel(X, gamma=1 / (2 * 0.7**2))),
    ],
)
def test_kernels_against_a_textbook_loop(kernel, peer, seed):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(15, 2)), random.choice([-1, 1], 15)
    run = train(X, y, kernel=kernel, order="first", max_updates=100)
    alpha, gram = np.zeros(15), peer(X)
    for k, pick in enumerate(run.picks):
        wrong = (y * ((alpha * y) @ (gram + 1)) <= 0).nonzero()[0]
        assert (pick, mistakes_at(run, k).tolist()) == (wrong[0], wrong.tolist())
        alpha[pick] += 1
    assert (run.alpha.tolist(), run.b, run.w) == (alpha.tolist(), alpha @ y, None)
    assert run.w_norms[-1] ** 2 == pytest.approx((alpha * y) @ gram @ (alpha * y))
    assert kernel.matrix(X, X) == pytest.approx(gram)
