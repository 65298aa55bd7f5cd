"""The relatives, the SVM, two layers and images, as they are drawn."""

import re

import numpy as np
import pytest
from canvas import go_to, painted, record
from playwright.sync_api import expect

from perceptron_core import train

BOOK = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def in_data(lab, pixels):
    origin, unit = np.array(lab.pixels(0, 0)), np.array(lab.pixels(1, 1))
    return (pixels - origin) / (unit - origin)


def scores_on(lab, path, weights):
    return in_data(lab, path) @ weights[:2] + weights[2]


def test_the_margin_perceptron_has_its_band_the_plain_line_and_the_svm(visit):
    lab = visit("preset=book&rule=margin&margin=1&lens=weights&picture=svm", before=record)
    stage = painted(lab.stage)
    band = scores_on(lab, stage.paths("area", "muted")[0], [2, 2, -6])
    assert (band.min(), band.max()) == pytest.approx((-1, 1), abs=0.01)
    plain = stage.paths("line", "muted")[-1]
    assert scores_on(lab, plain, [1, 1, -3]) == pytest.approx([0, 0], abs=0.01)
    svm = [scores_on(lab, line, [0.5, 0.5, -2]) for line in stage.paths("line", "good")]
    assert np.ravel(svm) == pytest.approx([-1, -1, 1, 1, 0, 0], abs=0.01)
    assert in_data(lab, np.vstack(stage.paths("ring", "good"))).round(2).tolist() == [
        [3, 3],
        [1, 1],
    ]
    assert {"SVM: 1.414", "This line: 0.7071"} <= set(painted(lab.lens).words)


def test_logistic_regression_is_shaded_at_each_tenth_of_probability(visit):
    lab = visit("preset=book&rule=logistic&eta=0.5", before=record)
    weights = train(*BOOK, rule="logistic", eta=0.5).weights[-1]
    edges = [
        scores_on(lab, area, weights).min() for area in painted(lab.stage).paths("area", "positive")
    ]
    assert 1 / (1 + np.exp(-np.array(edges))) == pytest.approx([0.5, 0.6, 0.7, 0.8, 0.9], abs=0.01)


def test_a_card_can_leave_the_stage_with_only_its_points(visit):
    lab = visit("lesson=first&card=1", before=record)
    assert painted(lab.stage).marks == []
    assert lab.stage.locator(".js-line").count() == 0
    expect(lab.stage).not_to_contain_text("w = 0")
    before = lab.number("points"), lab.ranges()
    lab.click(2.7, 1)
    lab.drag((2.7, 1), (3, 1.5))
    assert (lab.settle().number("points"), lab.ranges()) == before


def test_the_points_ride_on_the_chosen_loss(visit):
    lab = visit("preset=book&lens=loss&picture=losses&step=5", before=record)
    # ŵ₅ = (3, 3, −1) gives the points m = 17, 20 and −5.
    expect(lab.working).to_contain_text("Σ = 5")
    lab.press("Square")
    expect(lab.working).to_contain_text("Σ = 326.5")
    expect(lab.page).to_have_url(re.compile("curve=square"))
    lab.press("Longer axis")
    lab.press("Longer axis")
    lens = painted(lab.settle().lens)
    (curve,) = lens.paths("line", "text")
    spots = np.vstack([lens.circles("positive"), lens.diamonds()])
    assert np.interp(spots[:, 0], *curve.T) == pytest.approx(spots[:, 1], abs=0.5)
    assert (spots[1, 0] - spots[0, 0]) / (spots[0, 0] - spots[2, 0]) == pytest.approx(3 / 22)


def test_dragging_and_typing_the_hidden_lines_solves_xor(visit):
    lab = visit("preset=xor&lens=network", before=record)
    expect(lab.verdict).to_contain_text("do not work")
    first, second = in_data(lab, painted(lab.stage).circles("ring")[:2])
    lab.drag(first, (-0.5, 1))
    lab.settle().drag(second, (1, -0.5))
    lab.settle().type("w₂ of h₂", "-1")
    lab.settle().type("b of h₂", "1.1")
    lab.settle().page.keyboard.press("ArrowUp")
    expect(lab.verdict).to_contain_text("Converged")
    expect(lab.page).to_have_url(re.compile("units=1.5,1.5,-0.75,-1,-1,1.2"))
    assert "2, 3" in painted(lab.lens).words
    spots = [(-0.3, -0.3), (0.4, 0.45), (1.3, 1.3)]
    assert [lab.shade(*spot) for spot in spots] == [-1, 1, -1]
    go_to(lab, 0)
    assert [lab.shade(*spot) for spot in spots] == [0, 0, 0]


def shown_images(lab):
    """Each pixel's depth of colour in the two images, positive where it is blue."""
    images = lab.page.get_by_test_id("images")
    frames = [path for kind, _, path in painted(images).marks if kind == "line" and len(path) == 5]
    read = """(images, spots) => {
      const canvas = images.querySelector('canvas'), { left, top } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return spots.map(([x, y]) => 4 * (Math.floor(y - top) * canvas.width + Math.floor(x - left)))
        .map((at) => Math.sign(data[at + 2] - data[at]) * data[at + 3] / 255);
    }"""
    shares = np.array([[column, row] for row in range(8) for column in range(8)]) / 8 + 1 / 16
    spots = [np.add(frame[0], shares * np.subtract(frame[2], frame[0])) for frame in frames]
    return [images.evaluate(read, each.tolist()) for each in spots]


def test_the_digit_just_got_wrong_is_beside_w_and_a_drawn_one_gets_its_score(visit):
    lab = visit("preset=digits&lens=predict&step=20", before=record)
    points = lab.scene().points
    run = train(points.X, points.y)
    digit, weights = shown_images(lab)
    index, w = run.picks[19], run.weights[20, :-1]
    assert digit == pytest.approx(points.y[index] * points.X[index] / 16, abs=0.01)
    assert weights == pytest.approx(w / np.abs(w).max(), abs=0.04)
    expect(lab.page.locator(".pl-credit")).to_contain_text("Alpaydin")

    pad = lab.page.get_by_role("application")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Space"):
        pad.press(key)
    score = f"{16 * w[10] + run.biases[20]:g}".replace("-", "−")
    expect(lab.lens).to_contain_text(f"w·x + b = {score}")
    lab.shows(step=20)
    pad.click(position={"x": 100, "y": 100})
    expect(lab.page).to_have_url(re.compile(r"probe=(0,){10}16,(0,)+[1-9]"))
    answer = lab.settle().lens.inner_text()
    assert lab.reload().lens.inner_text() == answer
    lab.press("Wipe")
    expect(lab.lens).to_contain_text("Draw in the box.")


def test_a_downloaded_picture_of_digits_has_the_images(visit):
    svg = visit("preset=digits&step=20").download("Picture (SVG)").decode()
    assert "Just got wrong" in svg
    assert svg.count("js-fill") > 20
