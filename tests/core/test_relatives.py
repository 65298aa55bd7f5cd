"""The margin perceptron, Adaline, logistic regression, the SVM and several classes."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
import reference
from hypothesis import assume, given
from hypothesis import strategies as st
from reference import datasets, integers, tenths
from sklearn.datasets import load_iris
from sklearn.linear_model import SGDClassifier, SGDRegressor
from sklearn.svm import SVC

from perceptron_core import InputError, loss, multiclass, novikoff, svm, train
from perceptron_core.datasets import book, clusters, gate, overlap, schoolyard


@pytest.mark.parametrize(
    ("eta", "updates", "weights", "bound"),
    [(1, 14, [2, 2, -6], 126), (0.01, 458, [0.52, 0.5, -2.04], 1017)],
)
def test_the_margin_perceptron_on_the_books_example(eta, updates, weights, bound):
    run = train(*book(), rule="margin", margin=1, eta=eta)
    assert (run.outcome, run.updates, [*run.w, run.b]) == ("converged", updates, weights)
    assert novikoff(*book(), margin=1, eta=eta).bound == bound


@given(
    datasets([integers, tenths], features=(2,)),
    st.sampled_from([0, 0.3, 1]),
    st.sampled_from([1, 0.1]),
    st.sampled_from([(0, 0, 0), (0.5, -1, 0.2)]),
)
def test_the_margin_perceptron_is_exact_and_keeps_its_bound(data, margin, eta, start):
    run = train(*data, rule="margin", margin=margin, eta=eta, start=start, max_updates=60)
    rows, history = reference.signed(*data), [[*map(reference.exact, start)]]
    for row in rows * 62:
        if reference.dot(row, history[-1]) <= reference.exact(margin):
            step = (reference.exact(eta) * z for z in row)
            history.append([w + z for w, z in zip(history[-1], step, strict=True)])
    assert run.weights.tolist() == [[*map(float, row)] for row in history[:61]]
    assert run.outcome == ("limit" if len(history) > 61 else "converged")
    bound = novikoff(*data, margin=margin, eta=eta, start=start).bound
    assert bound is None or len(history) - 1 <= bound


@pytest.mark.parametrize("data", [book(), schoolyard(), overlap(300, 1, 2)])
@pytest.mark.parametrize(("rule", "eta"), [("adaline", 0.01), ("logistic", 0.5)])
@pytest.mark.parametrize("epochs", [1, 50])
def test_the_smooth_rules_take_scikit_learns_steps(data, rule, eta, epochs):
    run = train(*data, rule=rule, eta=eta, max_epochs=epochs)
    peer = SGDRegressor() if rule == "adaline" else SGDClassifier(loss="log_loss")
    peer.set_params(penalty=None, learning_rate="constant", eta0=eta, shuffle=False, tol=None)
    peer.set_params(max_iter=epochs).fit(*data)
    assert [*run.w, run.b] == pytest.approx([*peer.coef_.ravel(), *peer.intercept_], abs=1e-6)
    assert (run.outcome, run.per_epoch) == ("limit", [len(data.y)] * epochs)


@pytest.mark.parametrize("scale", [1e-3, 1, 1e6])
@pytest.mark.parametrize("rule", ["adaline", "logistic"])
def test_the_default_eta_works_at_any_scale(rule, scale):
    X, y = clusters(40, 1, 3)
    run = train((X - X.mean(axis=0)) * scale, y, rule=rule)
    assert run.outcome == "limit"
    assert scale < 1 or loss(run).mistakes[-1] <= 1


@pytest.mark.parametrize("eta", [0.15, 1, 1e40])
def test_adaline_that_blows_up_names_an_eta_that_does_not(eta):
    run = train(*book(), rule="adaline", eta=eta)
    assert (run.outcome, np.isfinite(run.weights).all()) == ("diverged", True)
    assert repr(run).endswith(f"η = {run.safe_eta} is safe")
    assert run.safe_eta < 2 / 26
    assert np.abs(train(*book(), rule="adaline", eta=run.safe_eta).weights).max() < 1


def test_logistic_regression_survives_scores_beyond_exp():
    assert np.isfinite(train(*book(), rule="logistic", eta=1e6).weights).all()


def test_the_svm_is_not_novikoffs_line():
    X, y = [[5, 1], [5, 2]], [-1, 1]
    line, best = svm(X, y), novikoff(X, y).w_opt
    assert (line.w.tolist(), line.b, line.support, line.margin) == ([0, 2], -3, (0, 1), 0.5)
    assert round(np.degrees(np.arctan(abs(best[0] / best[1])))) == 16


@pytest.mark.parametrize(
    "data", [schoolyard(), gate("and"), clusters(2_000, 0.3, 1), clusters(200, 0.3, 2, features=30)]
)
@pytest.mark.parametrize("factor", [1, 1 / 3])
def test_the_svm_is_scikit_learns(data, factor):
    X, y = data.X * factor, data.y
    line, peer = svm(X, y), SVC(kernel="linear", C=1e10, tol=1e-9).fit(X, y)
    assert [*line.w, line.b] == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=2e-3)
    assert set(peer.support_) <= set(line.support)


@given(datasets([integers, tenths]))
def test_the_svm_has_margin_one_or_says_that_there_is_none(data):
    X, y = map(np.array, data)
    assume(np.ptp(y))
    if not novikoff(X, y).separable:
        with pytest.raises(InputError, match="No line separates"):
            svm(X, y)
        return
    line = svm(X, y)
    margins = y * (X @ line.w + line.b)
    assert [margins[y == label].min() for label in (1, -1)] == pytest.approx([1, 1])
    assert line.support == tuple(np.flatnonzero(margins < 1 + 1e-7))


def test_the_two_rules_for_several_classes_on_their_worked_example():
    X, y = [[0, 0], [1, 1], [-1, 1]], [1, 2, 3]
    for rivals, count, last in [
        ("highest", 5, [[0, -2, 1], [1, 1, -1], [-1, 1, 0]]),
        ("every", 4, [[0, -2, 0], [2, 0, -2], [-2, 0, -2]]),
    ]:
        taken = list(multiclass(X, y, rivals=rivals))
        assert (len(taken), np.column_stack(taken[-1][:2]).tolist()) == (count, last)


@pytest.mark.parametrize("rivals", ["highest", "every"])
def test_several_classes_are_exact_on_iris(rivals):
    iris = load_iris()
    X, names = iris.data[::7], iris.target_names[iris.target[::7]][::-1]
    rows, eta = [[*map(reference.exact, x), 1] for x in X], Fraction(1, 10)
    weights, wanted = {name: np.zeros(5, object) for name in sorted(set(names))}, []
    for i in list(range(len(X))) * 12:
        scores = {name: reference.dot(w, rows[i]) for name, w in weights.items()}
        own = scores.pop(names[i])
        if beat := [name for name in scores if scores[name] >= own]:
            weights[names[i]] += eta * np.array(rows[i])
            for name in beat if rivals == "every" else [max(beat, key=scores.get)]:
                weights[name] -= eta * np.array(rows[i])
            wanted.append((np.array([*weights.values()], float).tolist(), i, names[i]))
    taken = islice(multiclass(X, names, eta=0.1, rivals=rivals), len(wanted))
    assert [(np.column_stack([W, b]).tolist(), at.index, at.y) for W, b, at in taken] == wanted
    assert len(wanted) > 20
