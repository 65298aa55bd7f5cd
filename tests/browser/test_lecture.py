"""The first minute, no spoilers, and presenting."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from perceptron_core import novikoff, train

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
WAYS_ON = ("Start the lesson", "Play with points", "Load your data")
_RECORD_STEPS = """window.steps = [];
new MutationObserver((changes) => steps.push(...changes.map((it) => +it.target.dataset.step)))
  .observe(document, { subtree: true, attributeFilter: ["data-step"] });"""


def keys(lab, *names):
    for name in names:
        lab.page.keyboard.press(name)
        lab.settle()


def test_the_bare_address_tells_the_story_and_plays_once(visit):
    lab = visit("", before=lambda page: page.add_init_script(_RECORD_STEPS), reduced_motion=None)
    expect(lab.card).to_contain_text("Can one straight line keep them apart?")
    lab.shows(points=40, step=39, wrong=0)
    expect(lab.button("Play")).to_be_visible()
    steps = lab.page.evaluate("steps")
    assert (steps[0], steps) == (0, sorted(steps))
    assert "never more than 1,407" in lab.verdict.inner_text()
    assert not set("γηk=") & set(lab.verdict.inner_text().replace("Novikoff", ""))
    assert not urlsplit(lab.page.url).query


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_three_ways_lead_on_from_a_still_welcome(visit, screen):
    lab = visit("utm_source=mail", **screen)
    assert lab.number("step") == 39
    for name in WAYS_ON:
        expect(lab.button(name)).to_be_in_viewport(ratio=1)
    lab.press("Start the lesson")
    expect(lab.card).to_contain_text("What a perceptron does · 1/")
    lab.settle().open(lab.page.url.partition("?")[0]).press("Load your data")
    expect(lab.dialog).to_be_visible()
    lab.upload(b"1,2,a\n3,4,b\n5,7,b")
    lab.press("Use this data")
    lab.shows(points=3)
    expect(lab.card).to_be_hidden()


def test_a_child_added_in_the_welcome_survives_a_reload_and_playing_on(visit):
    lab = visit("")
    lab.click(1.5, 2)
    lab.shows(points=41)
    lab.settle().reload().press("Play with points")
    expect(lab.lens).to_be_visible()
    expect(lab.sidebar).to_be_visible()
    assert lab.rows()[-1] == [1.5, 2, 1]


def test_the_verdict_speaks_of_the_step_shown_and_nothing_jumps(visit):
    lab = visit("preset=book&step=0", viewport={"width": 1024, "height": 768})
    X, y, top = [[3, 3], [4, 3], [1, 1]], [1, 1, -1], lab.lens.bounding_box()["y"]
    for w1, w2, b in train(X, y).weights[:-1]:
        wrong = sum(s * (w1 * p + w2 * q + b) <= 0 for (p, q), s in zip(X, y, strict=True))
        expect(lab.verdict.locator("h2")).to_have_text(f"Wrong: {wrong} of 3 points")
        keys(lab, "ArrowRight")
        assert lab.lens.bounding_box()["y"] == top
    expect(lab.verdict).to_contain_text("Converged after 7 updates")


@pytest.mark.parametrize(
    "view", ["steps", "steps&visits=1", "proof", "loss", "oscillation", "dual"]
)
def test_nothing_beyond_the_furthest_step_is_on_show(visit, view):
    lab = visit(f"preset=schoolyard&ahead=0&lens={view}")
    lab.shows(step=0)
    keys(lab, "ArrowRight", "ArrowRight", "ArrowLeft")
    page = lab.page.locator(".pl")
    assert not re.search(r"(?<![\d.])39(?![\d.])|7\.31|8\.76|Converged", page.inner_text())
    assert "1,407.07" in lab.verdict.inner_text()
    expect(lab.page.get_by_role("slider", name="Step")).to_have_attribute("max", "10")
    if view.startswith("steps"):
        expect(lab.lens.locator("[role=row]:visible")).to_have_count(4)  # the titles, and 0 to 2
    keys(lab, "End")
    expect(lab.verdict).to_contain_text("Converged after 39 updates")


def test_an_edit_gives_away_no_hidden_step_and_a_reload_keeps_the_place(visit):
    lab = visit("lesson=example&card=3&step=0")
    keys(lab, "ArrowRight", "ArrowRight")
    lab.click(2, 3.5)
    lab.shows(points=4, step=2)
    expect(lab.page).to_have_url(re.compile("step=2&.*points="))
    lab.reload().shows(step=2)
    expect(lab.page.get_by_text("2 / ?")).to_be_visible()


def test_xor_opens_on_a_line_and_stays_not_separable_round_its_cycle(visit):
    lab = visit("preset=xor")
    lab.shows(step=3)
    for _ in range(4):
        expect(lab.verdict).to_contain_text("Not separable")
        keys(lab, "ArrowRight")


def test_a_clicker_goes_through_steps_cards_and_lessons_both_ways(visit):
    lab = visit("lesson=example&card=5&present=1")
    keys(lab, *["PageDown"] * 7)
    lab.shows(step=7)
    keys(lab, "PageUp")
    lab.shows(step=6)
    keys(lab, "PageDown", "PageDown", "PageDown")  # the last step, the answer, the next card
    expect(lab.card).to_contain_text("by hand · 6/")
    lab.settle()
    keys(lab, "PageDown")
    expect(lab.card).to_contain_text("Lengths and margins · 1/")
    lab.settle()
    keys(lab, "PageUp")
    expect(lab.card).to_contain_text(re.compile(r"by hand · (\d)/\1"))
    lab.shows(step=lab.number("updates"))


def test_the_browsers_back_goes_back_a_card_and_out_to_the_visitors_points(visit):
    lab = visit()
    lab.click(2, 3.5)
    lab.settle().choose("Lessons and activities", "3. Example 2.1 by hand")
    expect(lab.page).to_have_url(re.compile("card=1"))
    lab.press("Next")
    expect(lab.page).to_have_url(re.compile("card=2"))
    lab.page.go_back()
    expect(lab.card).to_contain_text("· 1/")
    lab.settle().page.go_back()
    lab.shows(points=4)
    expect(lab.card).to_be_hidden()
    lab.settle().page.go_forward()
    expect(lab.card).to_contain_text("· 1/")


def test_back_finds_the_welcome_and_the_work_left_on_a_card_or_exercise(visit, server):
    lab = visit("")
    lab.press("Start the lesson")
    expect(lab.page).to_have_url(re.compile("lesson=first"))
    lab.settle().page.go_back()
    expect(lab.button("Play with points")).to_be_visible()
    lab.open(f"{server.url}?lesson=example&card=3").click(2, 3.5)
    rows = lab.rows()
    lab.press("Next")
    expect(lab.page).to_have_url(re.compile("card=4"))
    lab.page.go_back()
    expect(lab.card).to_contain_text("· 3/")
    assert (len(rows), lab.rows()) == (4, rows)
    lab.open(f"{server.url}?exercise=7&answers=show,show").shows(updates=1)
    lab.press("Next exercise")
    expect(lab.page).to_have_url(re.compile("exercise=8"))
    lab.settle().page.go_back()
    lab.shows(updates=1)


def test_a_cards_controls_work_in_presenter_mode_and_its_numbers_follow(visit):
    lab = visit("lesson=order&card=4&present=1")
    expect(lab.card).to_contain_text("1,153")
    lab.type("Learning rate η", "1")
    run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], start=(-20, -20, 50))
    lab.shows(updates=run.updates)
    expect(lab.card).to_contain_text(f"takes {run.updates} updates")
    lab.open(lab.page.url.partition("?")[0] + "?lesson=novikoff&card=3")
    lab.drag((1, 1), (2.5, 2.5))
    points = lab.scene().points
    assert points.X[2].tolist() == [2.5, 2.5]
    expect(lab.verdict).to_contain_text(f"{novikoff(points.X, points.y).bound:,.0f}"[:4])


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_a_card_opens_with_its_text_in_sight_and_a_fresh_tool(visit, screen):
    lab = visit("lesson=example&card=3", **screen)
    for part in (lab.card, lab.button("Next")):
        expect(part).to_be_in_viewport(ratio=1)
    lab.press("Erase")
    lab.press("Next")
    expect(lab.card).to_contain_text("· 4/")
    lab.press("Previous")
    expect(lab.button("+1")).to_have_attribute("aria-pressed", "true")


def test_choosing_a_point_on_a_card_does_not_move_the_plot(visit):
    lab = visit("lesson=order")
    before = lab.pixels(4, 3)
    lab.click(3, 3)
    lab.shows(step=1)
    assert lab.settle().pixels(4, 3) == before


def test_a_lens_takes_the_large_panel_and_students_get_no_presenter_mode(visit):
    lab = visit("preset=book&lens=proof&present=1")
    lab.press("Large lens")
    assert lab.settle().lens.bounding_box()["x"] < lab.stage.bounding_box()["x"]
    lab.press("Share")
    link = lab.page.get_by_label("Link", exact=True).input_value()
    assert ("panels=lens" in link, "present" in link) == (True, False)
    expect(lab.dialog.locator("fieldset button:visible")).to_have_count(3)


def test_after_a_menu_or_checkbox_the_keys_still_work_the_timeline(visit):
    lab = visit("preset=book&step=0")
    lab.page.get_by_text("English").click()
    keys(lab, "ArrowRight")
    lab.shows(step=1)
    lab.page.get_by_role("combobox", name="Data").first.click()
    keys(lab, "Escape", "ArrowRight")
    lab.shows(step=2, points=3)
    box = lab.page.get_by_label("Stop at every point")
    box.click()
    keys(lab, "Space")
    expect(box).to_be_checked()
    lab.shows(step=3)


@pytest.mark.streamlit
def test_streamlits_own_words_are_in_chinese_too(visit):
    lab = visit("preset=clusters&lang=zh")
    size = lab.sidebar.locator("input[type=number]").first
    size.fill("1")
    expect(lab.sidebar.get_by_text("Enter")).to_be_hidden()
    size.press("Enter")
    expect(lab.notice).to_contain_text("整数")
    lab.page.get_by_test_id("stMainMenu").click()
    expect(lab.page.get_by_test_id("stMainMenuList")).to_contain_text(re.compile("深色.*打印"))
