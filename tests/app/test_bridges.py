"""The pictures of where the perceptron leads, and of images, against independent references."""

import numpy as np
import pytest
import reference
from in_player import evaluate, page_of
from sklearn.metrics import hinge_loss, log_loss
from sklearn.svm import SVC
from talk import Talk

from perceptron_app.lenses.pixels import image_side
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene

TOTALS = """Object.fromEntries(data.curves.map(({ key }) => {
  const scores = model.scoresAt(model.points.X).at(given);
  return [key, pointLosses(model, scores, given, key, data.mu).total];
}))"""


def test_each_loss_adds_up_as_scikit_learn_has_it():
    page = page_of("preset=overlap&rule=logistic&lens=loss&picture=losses")
    run = page.result().run
    *w, b = run.weights[50]
    y, scores = run.problem.y, run.problem.X @ w + b
    assert evaluate(TOTALS, [page], 50)[0] == pytest.approx(
        {
            "count": (y * scores <= 0).sum(),
            "perceptron": np.abs(scores[y * scores <= 0]).sum(),
            "hinge": len(y) * hinge_loss(y, scores),
            "square": ((y - scores) ** 2).sum() / 2,
            "logistic": log_loss(y, 1 / (1 + np.exp(-scores)), normalize=False),
        }
    )


def test_the_count_follows_the_tie_rule_and_a_vast_score_does_not_overflow():
    (tied,) = evaluate(TOTALS, [page_of("preset=and&tie=negative&lens=loss&picture=losses")], 0)
    assert tied["count"] == 1
    (vast,) = evaluate(TOTALS, [page_of("preset=book&start=0,0,9000&lens=loss&picture=losses")], 0)
    assert vast["logistic"] == 9000


@pytest.mark.parametrize(
    ("rule", "curve", "hinge"),
    [
        ("perceptron&margin=4", "perceptron", "max(0, 1 − m)"),
        ("margin&margin=4", "hinge", "max(0, 4 − m)"),
        ("adaline", "square", "max(0, 1 − m)"),
        ("logistic", "logistic", "max(0, 1 − m)"),
    ],
)
def test_the_losses_open_on_the_running_rules(rule, curve, hinge):
    data = Talk(f"preset=book&rule={rule}&lens=loss&picture=losses").lens["data"]
    assert (data["running"], data["curves"][2]["formula"]) == (curve, hinge)


@pytest.mark.parametrize("preset", ["book", "schoolyard", "space", "many"])
def test_the_svm_is_scikit_learns_and_no_order_beats_it(preset):
    page = page_of(f"preset={preset}&lens=weights&picture=svm")
    X, y = page.scene.points.X, page.scene.points.y
    true = SVC(kernel="linear", C=1e8, tol=1e-9).fit(X, y)
    asked = "[data, data.orders.map((line) => leastDistance(line, model.points))]"
    ((data, margins),) = evaluate(asked, [page])
    assert data["weights"] == pytest.approx([*true.coef_[0], true.intercept_[0]], abs=1e-3)
    assert data["support"] == sorted(true.support_)
    lines = np.array(data["orders"], float)
    lines /= np.linalg.norm(lines[:, :-1], axis=1, keepdims=True)
    distances = y * (lines[:, :-1] @ X.T + lines[:, -1:])
    assert margins == pytest.approx(distances.min(axis=1))
    assert 0 < min(margins) < max(margins) <= data["margin"]


def test_a_larger_mu_brings_the_line_closer_to_the_svms():
    links = (f"preset=schoolyard&rule=margin&margin={mu}" for mu in (0.1, 5, 50))
    pages = [page_of(f"{link}&max_updates=9000&lens=weights&picture=svm") for link in links]
    asked = "leastDistance(model.weights(model.updates), model.points) / data.margin"
    shares = evaluate(asked, pages)
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] < 1


def test_two_layers_open_unsolved_and_or_and_nand_solve_xor():
    talk = Talk("preset=xor&lens=network")
    assert talk.payload["verdict"]["title"] == "These hidden units do not work"
    talk.act("units", values=talk.lens["data"]["gates"])
    hidden = talk.lens["data"]["hidden"].reshape(4, 2)
    assert hidden.tolist() == [[0, 1], [1, 1], [1, 1], [1, 0]]
    _, history = reference.perceptron(hidden, [-1, 1, 1, -1], 100)
    assert talk.payload["run"]["weights"].tolist() == np.ravel(history).tolist()
    assert talk.payload["verdict"]["tone"] == "good"
    assert talk.payload["points"]["X"].tolist() == [0, 0, 0, 1, 1, 0, 1, 1]

    again = Talk(talk.message["address"])
    assert again.lens["data"]["units"] == [1, 1, -0.5, -1, -1, 1.5]
    talk.send("undo")
    assert talk.payload["verdict"]["title"] == "These hidden units do not work"


def test_a_hidden_unit_answers_1_exactly_on_its_line():
    # In floats, 0.1 + 0.7 − 0.8 is below 0.
    talk = Talk("preset=xor&lens=network&units=0.1,0.7,-0.8,0,0,0")
    assert talk.lens["data"]["hidden"].tolist() == [0, 1, 0, 1, 0, 1, 1, 1]


def test_the_networks_test_error_is_of_both_layers():
    talk = Talk("preset=circles&holdout=0.3&lens=network&units=1,0,1.5,-1,0,1.5")
    X, y = talk.payload["test"]["X"].reshape(-1, 2), talk.payload["test"]["y"]
    *v, b = talk.payload["run"]["weights"][-3:]
    answers = np.column_stack([X[:, 0] >= -1.5, X[:, 0] <= 1.5]) @ v + b >= 0
    assert f"{(answers != (y > 0)).sum()} of {len(y)}" in talk.payload["verdict"]["detail"]


@pytest.mark.parametrize("units", ["1,2,3", "1,2,3,4,5,nan", "1,2,3,4,5,1e300"])
def test_bad_hidden_units_are_refused_and_lose_nothing(units):
    talk = Talk("preset=xor&lens=network")
    before = talk.lens["data"]["units"]
    talk.act("units", values=units.split(","))
    assert talk.notice
    assert talk.lens["data"]["units"] == before


@pytest.mark.parametrize(
    ("names", "side"),
    [
        ([""] * 784, 28),
        ([f"pixel{j}" for j in range(9)], 3),
        (list("abcdefghi"), None),
        ([""] * 4, None),
        ([""] * 10, None),
    ],
)
def test_only_a_square_of_unnamed_or_numbered_features_is_an_image(names, side):
    points = Points.of(np.ones((1, len(names))), [1], tuple(names))
    assert image_side(Scene(points)) == side


def test_the_digits_keep_their_credit_and_a_drawn_one_is_in_the_link():
    talk = Talk("preset=digits&holdout=0.3&lens=predict")
    pixels = talk.payload["points"]["pixels"]
    assert (pixels["side"], pixels["blank"], pixels["full"]) == (8, 0, 16)
    assert "Alpaydin" in pixels["credit"]
    talk.act("probe", values=[j % 17 for j in range(64)])
    assert Talk(talk.message["address"]).lens["data"]["probe"][16:18] == [16, 0]
    talk.act("probe")
    assert "probe" not in talk.message["address"]


def test_the_pen_draws_digits_that_the_trained_weights_can_read():
    three = [[2.4, 0.8], [4.8, 0.7], [5.2, 2], [3.6, 3.6], [5.6, 4.8], [5.6, 6.4], [2.6, 7.3]]
    eight = [[4, 0.7], [2.6, 2], [5.2, 5.5], [4, 7.3], [2.6, 5.5], [5.2, 2], [4, 0.7]]
    asked = """given.map((path) => {
      let ink = Array(64).fill(0);
      for (let i = 1; i < path.length; i++) ink = withStroke(ink, path[i - 1], path[i]);
      return Math.sign(model.score(model.updates, ink.map((share) => 16 * share)));
    })"""
    assert evaluate(asked, [page_of("preset=digits")], [three, eight]) == [[1, -1]]
