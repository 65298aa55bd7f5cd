import numpy as np
import pytest

from perceptron_app.homework.exercises import diagnose, exercise
from perceptron_core import datasets, novikoff, train
from perceptron_core.cost import multiplications
from perceptron_core.experiments import learning_curve, margin_sweep, random_orders


def test_the_learning_curve_has_caltechs_figures():
    trials = np.array(learning_curve(1_000, sizes=(10, 100)))
    # A few near-ties take thousands of updates, so the mean of k is loose.
    _, updates, disagreement = trials[trials[:, 0] == 10].mean(axis=0)
    assert (updates, disagreement) == (pytest.approx(10, rel=0.3), pytest.approx(0.11, abs=0.015))
    _, updates, disagreement = trials[trials[:, 0] == 100].mean(axis=0)
    assert (updates, disagreement) == (pytest.approx(110, rel=0.3), pytest.approx(0.013, abs=0.002))


def test_random_orders_find_many_separators_under_the_bound():
    X, y = datasets.schoolyard()
    trials = random_orders(X, y, 30)
    assert len({trial.weights for trial in trials}) > 10
    for trial in trials:
        assert (y * (X @ trial.weights[:-1] + trial.weights[-1]) > 0).all()
        assert trial.updates <= novikoff(X, y).bound
    assert train(X, y, order="random", seed=trials[5].seed).updates == trials[5].updates


def test_trials_do_not_depend_on_their_batches():
    assert margin_sweep(3, seed=4) == margin_sweep(1, seed=4) + margin_sweep(range(1, 3), seed=4)
    assert margin_sweep(1, seed=4) != margin_sweep(1, seed=5)


def test_a_narrower_gap_raises_the_bound_and_k_stays_under_it():
    trials = margin_sweep(1)
    assert all(trial.updates <= trial.bound for trial in trials)
    assert trials[-1].bound > 100 * trials[0].bound


@pytest.mark.parametrize("seed", range(20))
def test_multiplications_match_a_count_made_visit_by_visit(seed):
    X, y, _ = exercise(seed)
    w, used, primal, dual, clean, visit = np.zeros(3), set(), 0, 10 * 2, 0, 0
    while clean < 4:
        index, visit = visit % 4, visit + 1
        primal, dual, clean = primal + 2, dual + len(used), clean + 1
        if y[index] * (w @ [*X[index], 1]) <= 0:
            w, used, clean = w + y[index] * np.append(X[index], 1), used | {index}, 0
    assert multiplications(train(X, y)) == (primal, dual)


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ((1, 1, 0), "right"),
        ((2, 2, 1), "sign"),
        ((1, 1, 0.5), "bias"),
        ((0.5, 0.5, -0.5), "eta"),
        ((1, 1, 9), "only b"),
        ((1, 7, 0), "only w"),
        ((5, 6, 7), "other"),
    ],
)
def test_a_wrong_answer_is_told_its_slip(answer, slip):
    # The second update takes (1.5, 1.5, 0.5) to (1, 1, 0).
    assert diagnose(train(*datasets.book(), eta=0.5), 2, answer) == slip
