"""What the cards say in words and figures, worked out again from each card's own points."""

import numpy as np
import pytest
import reference
from sklearn.svm import SVC

from perceptron_app.activities import lens_of
from perceptron_app.lessons import all_lessons
from perceptron_app.results.result import result_of
from perceptron_core.cost import multiplications


def scene_of(lesson, number):
    return all_lessons()[lesson].cards[number - 1].scene


def scores(lesson, number, line=None):
    """Under the line that the card opens on, or under the one given."""
    link, scene = all_lessons()[lesson].cards[number - 1].setup()
    *w, b = line or lens_of(link.view.lens, link.pairs).trial
    return (scene.points.X @ w + b).tolist()


def history(lesson, number):
    """The picks, and the weights at each step, by the reference."""
    scene = scene_of(lesson, number)
    X, y, settings = scene.points.X, scene.points.y, scene.settings
    picks, weights = reference.perceptron(
        X, y, 100, eta=settings.eta, start=settings.start, bias=settings.bias
    )
    return picks, np.array(weights, float)


def losses(lesson, number):
    points, (_, weights) = scene_of(lesson, number).points, history(lesson, number)
    margins = points.y * (weights[:, :-1] @ points.X.T + weights[:, -1:])
    return -margins.clip(max=0).sum(axis=1)


def test_the_first_lesson():
    points = scene_of("first", 2).points
    assert points.X[[0, 2, 3]].tolist() == [[1, 2], [2, 2], [5, 2]]
    assert np.flatnonzero(points.y * scores("first", 4) <= 0).tolist() == [5]
    assert scores("first", 4)[5] == 1
    separates = [
        (points.y * scores("first", 6, (-1, 2, b)) > 0).all() for b in (-2, -1.99, -1.01, -1)
    ]
    assert separates == [False, True, True, False]
    assert scores("first", 8)[1:3] == [-17, -6]
    picks, weights = history("first", 9)
    assert (picks, weights.tolist()) == ([2], [[-7, 4, 0], [-5, 6, 1]])
    picks, weights = history("first", 11)
    assert (len(picks), weights[-1].tolist()) == (5, [-4, 5, 1])


def test_the_lessons_on_the_books_example():
    _, weights = history("example", 1)
    assert weights[[1, 4, 7]].tolist() == [[3, 3, 1], [0, 0, -2], [1, 1, -3]]
    picks, _ = history("example", 4)
    assert scene_of("example", 4).points.y[picks[1]] == 1
    assert scores("example", 3, (1, 1, -3)) == [3, 4, -1]
    assert scores("model", 4, tuple(history("model", 4)[1][-1]))[:3] == [-4, -2, -1]
    assert scores("lengths", 2, scene_of("lengths", 2).settings.start) == [9, 12, -5]
    assert np.sign(scores("order", 4, (-20, -20, 50))).tolist() == [-1, -1, 1]
    assert losses("loss", 2)[1:4].tolist() == [7, 4, 1]


def test_the_claims_about_whole_runs():
    assert (np.diff(losses("loss", 3)[1:]) > 0).any()
    far = scene_of("order", 4)
    assert [result_of(far.with_settings(eta=eta)).run.updates for eta in (0.1, 1)] == [1153, 120]
    primal, dual = multiplications(result_of(scene_of("dual", 3)).run)
    assert dual > primal
    _, weights = history("oscillation", 1)
    assert [step for step in range(9) if not weights[step].any()] == [0, 4, 8]
    assert history("proofs", 3)[0] == history("proofs", 4)[0] == []


def test_the_digits_lesson():
    picks, weights = history("digits", 1)
    assert scene_of("digits", 1).points.y[picks[0]] == 1
    image = weights[-1, :-1].reshape(8, 8)
    assert image.sum(axis=0).argmin() < 4
    assert np.unravel_index(image.argmin(), image.shape)[1] < 4
    held_out = result_of(scene_of("digits", 3))
    test = held_out.scene.test
    assert held_out.run.outcome == "converged"
    assert (np.sign(test.X @ held_out.run.w + held_out.run.b) != test.y).any()


def test_a_larger_margin_leads_towards_the_middle_of_the_gap():
    scene = scene_of("next", 1)
    X, y = scene.points.X, scene.points.y
    runs = [result_of(scene.with_settings(margin=mu)).run for mu in (1, 10, 100)]
    rooms = [(y * (X @ run.w + run.b)).min() / np.linalg.norm(run.w) for run in runs]
    widest = 1 / np.linalg.norm(SVC(kernel="linear", C=1e6).fit(X, y).coef_)
    assert rooms == sorted(rooms)
    assert rooms[-1] == pytest.approx(widest, rel=0.1)
    assert [run.updates for run in runs] == sorted(run.updates for run in runs)
