import re

import pytest
from canvas import painted, record
from playwright.sync_api import expect

from perceptron_app.lessons import all_lessons
from perceptron_app.text.glossary import GLOSSARY
from perceptron_app.text.i18n import LANGUAGES, Translator
from perceptron_core import train

TEXT_ON_SCREEN = """() => {
  const words = document.createTreeWalker(document.querySelector(".pl"), NodeFilter.SHOW_TEXT);
  const seen = (element) => element.checkVisibility() && !element.closest(".pl-unseen, style");
  let text = "";
  while (words.nextNode())
    if (seen(words.currentNode.parentElement)) text += ` ${words.currentNode.data}`;
  const terms = [...document.querySelectorAll("[data-term]")].filter(seen);
  return [text, terms.map((term) => term.dataset.term)];
}"""
SCROLLING = """() => [...document.querySelectorAll("html, .pl-card, .pl-content")]
  .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.className || "page")"""
# The cards name the two colours from the start. +1 and −1 are checked as labels, with y.
COLOURS = {"positive", "negative"}
PATTERNS = {"dot": r"[wxŵ]\s*·", "length": "‖", "y": r"(?<![A-Za-z])y(?![a-z])|\+1:"}


def terms_on_screen(lab):
    text, marked = lab.page.evaluate(TEXT_ON_SCREEN)
    text = " ".join([text, *painted(lab.page.locator(".pl")).words])
    assert not {"$", "\\"} & set(text)
    found = set(marked)
    for key, term in GLOSSARY.items():
        pattern = PATTERNS.get(key, rf"(?<![A-Za-z]){re.escape(term.symbol)}(?![A-Za-z])")
        if term.symbol and re.search(pattern, text):
            found.add(key)
    return found - COLOURS


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_fits_and_shows_no_symbol_before_its_definition(visit, language):
    t = Translator(language)
    lab = visit(f"preset=book&lang={language}", before=record)
    lab.click(2, 3.5)
    own, defined, faults = lab.rows(), set(), []
    lab.choose(t("Lessons and activities"), f"1. {all_lessons()['first'].title[language]}")
    for name, lesson in all_lessons().items():
        for number, card in enumerate(lesson.cards, 1):
            expect(lab.card).to_contain_text(f"{lesson.title[language]} · {number}/")
            lab.shows(points=len(card.scene.for_training().points))
            if card.answer:
                lab.card.locator("summary").click()
            if "timeline" not in card.hidden:
                lab.page.keyboard.press("End")
            defined |= set(card.defines)
            on_screen = terms_on_screen(lab.settle())
            assert on_screen >= set(card.defines) - COLOURS, "a card shows what it defines"
            early = on_screen - defined
            faults += [(name, number, fault) for fault in [*early, *lab.page.evaluate(SCROLLING)]]
            lab.card.locator(".pl-primary").click()
    assert faults == []
    assert defined == set(GLOSSARY)
    lab.shows(points=4)
    assert lab.rows() == own


def test_the_clicker_stops_where_the_card_says_and_then_shows_the_answer(visit):
    lab = visit("lesson=example")
    answer = lab.card.locator("details .pl-card-text")
    expect(lab.sidebar).to_be_hidden()
    lab.page.keyboard.press("PageDown")
    lab.shows(step=1)
    expect(answer).to_be_hidden()
    lab.page.keyboard.press("PageDown")
    expect(answer).to_be_visible()
    lab.shows(step=1)
    lab.page.keyboard.press("PageDown")
    lab.shows(step=3)
    expect(answer).to_be_hidden()
    lab.settle().page.keyboard.press("PageUp")
    expect(lab.card).to_contain_text("· 1/")
    lab.shows(step=1)


def test_a_symbol_explains_itself_and_the_glossary_lists_it(visit):
    lab = visit("lesson=example")
    lab.card.locator("[data-term=eta]").first.hover()
    expect(lab.page.get_by_role("tooltip")).to_contain_text(GLOSSARY["eta"].meaning)
    lab.page.mouse.move(1000, 400)
    expect(lab.page.get_by_role("tooltip")).to_be_hidden()
    lab.page.keyboard.press("?")
    expect(lab.dialog).to_contain_text(GLOSSARY["eta"].meaning)


def test_the_sliders_move_the_line_and_the_scores_follow_to_both_ends(visit):
    lab = visit("lesson=first&card=6")
    X, y = lab.scene().points.X, lab.scene().points.y
    line = {"w₁": -1.0, "w₂": 2.0, "b": 0.0}
    for name in line:
        slider = lab.page.get_by_label(f"Slide {name}")
        for end in ("min", "max"):
            slider.focus()
            slider.fill(slider.get_attribute(end))
            line[name] = float(slider.input_value())
            scores = X @ [line["w₁"], line["w₂"]] + line["b"]
            lab.settle().shows(wrong=(y * scores <= 0).sum())
            shown = lab.page.get_by_test_id("scores").locator(".pl-maths").all_inner_texts()
            assert [float(it.split("=")[1].replace("−", "-")) for it in shown] == scores.tolist()


def test_a_setting_in_force_is_in_sight_and_can_be_cleared(visit):
    lab = visit("preset=xor&holdout=0.3&eta=0.5")
    chips = lab.page.get_by_test_id("in-force").locator(".pl-chip")
    expect(chips).to_have_text(["η = 0.5", "30% held out"])
    lab.press("Clear “30% held out”")
    expect(chips).to_have_text(["η = 0.5"])
    expect(lab.verdict).to_contain_text("Not separable")


def test_a_dragged_line_is_scored_and_starts_the_perceptron(visit):
    lab = visit(before=record)
    lab.choose("Lessons and activities", "Try it yourself")
    expect(lab.values.locator("strong").first).to_have_text("1")
    mouse = lab.settle().page.mouse
    mouse.move(*max(painted(lab.stage).circles("ring").tolist()))
    mouse.down()
    mouse.move(*lab.pixels(1.5, 3.5), steps=6)
    mouse.up()
    expect(lab.settle().verdict).to_contain_text("Your line separates them")
    for label, value in (("w₁", "0"), ("w₂", "1"), ("b", "-0.5")):
        lab.page.get_by_label(label, exact=True).fill(value)
    lab.press("Set")
    expect(lab.values.locator("strong")).to_have_text(["1", "0.5", "0.5"])
    lab.press("Start the perceptron from this line")
    lab.shows(updates=train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], start=(0, 1, -0.5)).updates)
    assert lab.scene().settings.start == (0, 1, -0.5)


def test_choosing_the_mistakes_reaches_the_books_second_solution(visit):
    lab = visit("preset=book&lens=choose")
    spots = {1: (3, 3), 2: (4, 3), 3: (1, 1)}
    for step, point in enumerate([1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3], 1):
        lab.click(*spots[point])
        lab.shows(step=step)
    expect(lab.verdict).to_contain_text("Converged after 11 updates")
    expect(lab.page.get_by_test_id("live")).to_contain_text("w = (2, 1), b = −5")
    lab.click(3, 3)
    expect(lab.notice).to_contain_text("Point 1 is not a mistake")
