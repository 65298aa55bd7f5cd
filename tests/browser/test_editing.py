import pytest
from playwright.sync_api import expect

BOOK = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]


def test_it_opens_on_a_line_with_nothing_to_set_up(visit):
    lab = visit()
    lab.shows(points=3, updates=7, step=7, wrong=0)
    for text in ("Converged after 7 updates", "k = 7", "(R/γ)² = 117", "R ≈ 5.099"):
        expect(lab.verdict).to_contain_text(text)
    assert [lab.shade(3.5, 1), lab.shade(0.5, 0.2)] == [1, -1]
    (x0, y0), (x1, y1) = lab.pixels(0, 0), lab.pixels(1, 1)
    assert x1 - x0 == pytest.approx(y0 - y1, abs=0.05)
    assert lab.page.evaluate(
        "[...document.querySelectorAll('html, [data-testid=stMain], [data-testid=lens]')]"
        ".every((part) => part.scrollHeight <= part.clientHeight)"
    )


def test_clicks_add_snapped_points_of_either_class_and_keep_the_zoom(visit):
    lab = visit()
    before = lab.ranges()
    lab.click(2.52, 3.48)
    lab.click(0.5, 0.3, button="right")
    lab.press("−1")
    lab.click(1.5, 0.2)
    lab.page.keyboard.down("Shift")
    lab.click(4, 2)
    lab.shows(points=7)
    assert lab.rows() == [*BOOK, [2.5, 3.5, 1], [0.5, 0.3, -1], [1.5, 0.2, -1], [4, 2, 1]]
    assert lab.ranges() == before


@pytest.mark.hosts
def test_twenty_fast_clicks_all_land_where_they_were_made(visit):
    lab = visit("preset=empty")
    spots = [[round(-4 + 0.4 * i, 1), round(i * 7 % 20 * 0.3 - 3, 1)] for i in range(20)]
    for pixels in [lab.pixels(*spot) for spot in spots]:
        lab.page.mouse.click(*pixels)
    lab.shows(points=20)
    assert lab.rows() == [[*spot, 1] for spot in spots]


@pytest.mark.hosts
def test_a_drag_moves_a_point_and_is_undone_in_one_go(visit):
    lab = visit()
    lab.drag((1, 1), (2.5, 2.4))
    assert lab.rows()[2] == [2.5, 2.4, -1]
    expect(lab.verdict).not_to_contain_text("= 117")
    lab.press("Undo")
    assert lab.rows() == BOOK
    lab.page.keyboard.press("Control+y")
    assert lab.rows()[2] == [2.5, 2.4, -1]


def test_flip_erase_and_clear_each_get_a_helpful_state(visit):
    lab = visit()
    lab.press("Flip")
    lab.click(1, 1)
    expect(lab.verdict).to_contain_text("Only one class")
    lab.press("Erase")
    lab.click(3, 3)
    assert lab.rows() == [[4, 3, 1], [1, 1, 1]]
    lab.press("−1")
    lab.click(1, 1)
    expect(lab.verdict).to_contain_text("Points 2 and 3 share one spot")
    lab.press("Clear")
    expect(lab.verdict).to_contain_text("No points yet")
    lab.press("Undo")
    lab.shows(points=3)


@pytest.mark.hosts
def test_a_preset_can_be_undone(visit):
    lab = visit()
    lab.click(2, 3.5)
    lab.shows(points=4)
    lab.choose("Data", "XOR gate")
    expect(lab.verdict).to_contain_text("Not separable")
    lab.press("Undo")
    assert lab.rows() == [*BOOK, [2, 3.5, 1]]
    assert lab.chosen("Data") == "Your points"


def test_the_table_edits_points_by_keyboard(visit):
    lab = visit("preset=book&lens=points")
    lab.type("x₁ of point 3", "−0,5")
    assert lab.rows()[2] == [-0.5, 1, -1]
    lab.page.get_by_label("x₁", exact=True).fill("2")
    lab.type("x₂", "2.25")
    assert lab.rows()[3] == [2, 2.25, 1]
    lab.type("x₂ of point 1", "three")
    expect(lab.notice).to_contain_text("three")
    lab.button("Erase point 2").press("Enter")
    assert lab.rows() == [[3, 3, 1], [-0.5, 1, -1], [2, 2.25, 1]]
    lab.click(2, 0.5)
    expect(lab.page.get_by_label("x₂ of point 4")).to_have_value("0.5")


@pytest.mark.hosts
def test_settings_retrain_and_bad_ones_change_nothing(visit):
    lab = visit()
    lab.page.get_by_text("η, order and start").click()
    lab.type("Learning rate η", "0.1")
    expect(lab.working).to_contain_text("= (0.1, 0.1)")
    lab.type("Learning rate η", "0")
    expect(lab.notice).to_contain_text("η")
    expect(lab.page.get_by_label("Learning rate η")).to_have_value("0.1")
    lab.type("Start: w, then b", "(1, 1, -3)")
    lab.shows(updates=0)
    lab.tick("Learn the bias b")
    expect(lab.verdict).to_contain_text("no bound")
    assert lab.scene().settings.start == (1, 1, -3)


def test_an_unfinished_run_offers_to_go_on(visit):
    lab = visit("max_updates=500&preset=iris")
    expect(lab.verdict).to_contain_text("Separable, but not finished")
    lab.press("Go on")
    expect(lab.verdict).to_contain_text("Converged after 1,518 updates")


def test_no_point_is_dragged_or_typed_out_of_sight(visit):
    lab = visit("preset=book&lens=points")
    (left, _), _ = before = lab.ranges()
    lab.drag((1, 1), (left - 0.5, 1))
    assert lab.rows()[2][0] == pytest.approx(left, abs=0.06)
    assert lab.ranges() == before
    lab.type("x₁ of point 1", "40")
    assert lab.settle().ranges()[0][1] > 40


def test_a_number_typed_and_scrolled_away_goes_to_its_own_point(visit):
    lab = visit("preset=iris&lens=points")
    rows = lab.rows()
    lab.page.get_by_label("sepal length (cm) of point 8", exact=True).fill("9.9")
    lab.lens.get_by_role("table").evaluate("(table) => { table.scrollTop = 800; }")
    expect(lab.page.get_by_label("sepal length (cm) of point 32", exact=True)).to_be_visible()
    lab.page.keyboard.press("Enter")
    rows[7][0] = 9.9
    assert lab.rows() == rows


def test_a_refused_cell_goes_back_and_blocks_nothing_in_its_row(visit):
    lab = visit("preset=book&lens=points")
    lab.type("x₁ of point 2", "2..5")
    expect(lab.notice).to_contain_text("2..5")
    expect(lab.page.get_by_label("x₁ of point 2")).to_have_value("4")
    lab.type("x₂ of point 2", "7")
    assert lab.rows()[1] == [4, 7, 1]


def test_a_double_click_acts_once(visit):
    lab = visit("preset=book&lens=points")
    lab.button("Erase point 1").dblclick(delay=80)
    lab.page.mouse.dblclick(*lab.pixels(2, 3.5))
    assert lab.rows() == [*BOOK[1:], [2, 3.5, 1]]
    lab.button("Share").dblclick()
    expect(lab.settle().dialog).to_have_count(1)
    lab = visit("exercise=7&answers=p1")
    for label, value in (("w₁", "0.5"), ("w₂", "-1"), ("b", "0.5")):
        lab.page.get_by_label(label, exact=True).fill(value)
    lab.button("Check").dblclick()
    expect(lab.settle().page.get_by_test_id("feedback")).to_have_text("Right.")
    expect(lab.notice).to_have_text("")
