import re
from math import sqrt

import numpy as np
import pytest
from canvas import go_to, painted, record
from playwright.sync_api import expect

from perceptron_core import loss, train


def shown_values(lab):
    texts = lab.values.locator("strong").all_text_contents()
    return [float(text.strip("≈ ").replace("−", "-").replace(",", "")) for text in texts]


def test_proof_has_the_chain_and_its_curve_can_be_clicked(visit):
    lab = visit("preset=book&lens=proof&step=5", before=record)
    # ŵ₅ = (3, 3, −1), ŵ_opt = (1, 1, −4)/√18, γ = √2/3 and R = √26.
    chain = [5 * sqrt(2) / 3, 10 / sqrt(18), sqrt(19), sqrt(5 * 26)]
    assert shown_values(lab) == pytest.approx(chain, rel=1e-4)
    expect(lab.lens).to_contain_text("57.3°")
    lab.lens.get_by_test_id("step-chart").click(position={"x": 66, "y": 50})
    lab.shows(step=0)
    expect(lab.stage).to_contain_text("not the SVM's")
    lab.page.get_by_label("As far as the bound").check()
    expect(lab.page).to_have_url(re.compile("to_bound=1"))
    assert "(R/γ)² = 117" in painted(lab.settle().lens).words


def test_loss_follows_the_slider_without_the_server(visit):
    lab = visit("preset=book&step=1")
    lab.tab("Loss")
    assert shown_values(lab) == pytest.approx([1, 7, 7 / sqrt(18)], rel=1e-4)
    lab.sent.clear()
    lab.press("Forward")
    assert shown_values(lab) == pytest.approx([1, 4, 4 / sqrt(8)], rel=1e-4)
    assert lab.sent == []


def test_oscillation_shows_the_witness_and_the_cycle(visit):
    lab = visit("preset=xor&lens=oscillation&step=1&hide=1", before=record)
    assert shown_values(lab) == [0, 0, -1, 1]
    assert "witness" not in [*painted(lab.stage).words, *lab.lens.inner_text().split()]
    lab.press("Show the answer")
    expect(lab.button("Show the answer")).to_be_hidden()
    for text in ("(0.5, 0.5) lies in both hulls", "period 4"):
        expect(lab.lens).to_contain_text(text)
    assert "witness" in painted(lab.stage).words


def test_dual_has_example_2_2(visit):
    lab = visit("preset=book&form=dual&lens=dual")
    expect(lab.lens.locator(".pl-current")).to_have_text("73(2, 0, 5)−3")
    expect(lab.working).to_contain_text("2×(3, 3) − 5×(1, 1) = (1, 1)")
    lab.press("Gram matrix")
    gram = lab.page.get_by_test_id("gram")
    expect(gram.locator("td")).to_have_text(["18", "21", "6", "21", "25", "7", "6", "7", "2"])
    expect(gram.locator(".pl-current td")).to_have_text(["6", "7", "2"])


def test_the_gram_row_in_use_can_be_hidden_until_asked_for(visit):
    lab = visit("preset=book&lens=dual&picture=gram&hide=1&step=0")
    cells = lab.page.get_by_test_id("gram").locator("td")
    expect(cells).to_have_text(["?", "?", "?", "?", "25", "7", "?", "7", "2"])
    go_to(lab, 2)
    expect(cells).to_have_text(["18", "21", "?", "21", "25", "?", "?", "?", "?"])
    expect(lab.working).not_to_contain_text("1×6")
    lab.press("Show the row")
    expect(cells.last).to_have_text("2")
    expect(lab.working).to_contain_text("1×6")
    expect(lab.page).not_to_have_url(re.compile("hide"))


def test_the_gram_matrix_keeps_its_digits(visit):
    lab = visit("preset=book&kernel=polynomial&degree=4&lens=dual&picture=gram")
    for spot in ((2, 2), (0, 1)):
        lab.click(*spot)
    lab.shows(points=5)
    expect(lab.page.get_by_test_id("gram").locator("td").first).to_have_text("130321")


def test_a_refused_picture_leaves_the_others_of_its_lens_open(visit):
    lab = visit("preset=book&start=1,-2,3&lens=dual")
    expect(lab.lens).to_contain_text("the start must be zero")
    lab.press("Hard points")
    expect(lab.working).to_contain_text("w = (1, −2) + Σ αⱼyⱼxⱼ")


def test_a_long_runs_chart_says_that_it_is_sampled_and_prints_the_steps_own_figures(visit):
    lab = visit("preset=noisy&size=5000&max_updates=30000&lens=loss&step=12347")
    expect(lab.lens).to_contain_text("one step in 10.")
    points = lab.scene().points
    true = loss(train(points.X, points.y, max_updates=12347), np.array([12347]))
    assert shown_values(lab) == pytest.approx(np.ravel(true), rel=1e-4)


def test_the_step_cursor_crosses_no_title(visit):
    lab = visit("preset=schoolyard&lens=loss&step=2", before=record)
    marks = painted(lab.lens).marks
    titles = [path[0][1] for _, text, path in marks if text in ("Mistakes", "Loss L")]
    pieces = [piece.bounding_box() for piece in lab.lens.locator(".pl-cursor > *").all()]
    assert (len(titles), len(pieces)) == (2, 3)
    for y in titles:
        assert all(y + 7 < it["y"] or y - 7 > it["y"] + it["height"] for it in pieces)


def test_weight_space_is_flat_without_the_bias_and_solid_with_it(visit):
    lab = visit("preset=book&lens=weights&step=2")
    expect(lab.working).to_have_text("ŵ + ηyx̂ = (3, 3, 1) + 1×(−1)×(1, 1, 1) = (2, 2, 0)")
    expect(lab.lens.locator(".pl-space")).to_be_visible()
    lab = visit("preset=xor&bias=0&lens=weights", before=record)
    expect(lab.lens).to_contain_text("the cone of solutions is empty")
    assert {"w₁", "w₂", "b"} & set(painted(lab.lens).words) == {"w₁", "w₂"}
