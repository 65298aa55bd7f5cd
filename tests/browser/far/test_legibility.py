"""No clipped or overlapping text in any lens or card, at any supported size, in any language."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from perceptron_app.activities import ALL_LENSES
from perceptron_app.lessons import all_lessons
from perceptron_app.text.i18n import Translator

FINDER = (Path(__file__).parents[1] / "legibility.js").read_text(encoding="utf-8").rstrip(";\n")
SIZES = [(390, 844), (1024, 768), (1366, 768)]
_PLOTS_FIT = """() => [...document.querySelectorAll('.pl-plot > .js-plotly-plot')].every((graph) =>
  !graph.offsetWidth || Math.abs(graph._fullLayout.width - graph.offsetWidth) < 2
    && Math.abs(graph._fullLayout.height - graph.offsetHeight) < 2)"""


def lasting_faults(lab):
    """A new size takes a few frames to reach every plot, so a fault must outlast those."""
    for _ in range(5):
        lab.settle().page.wait_for_function(_PLOTS_FIT)
        faults = lab.page.locator(".pl").evaluate(FINDER)
        if not faults:
            break
        lab.page.wait_for_timeout(300)
    return faults


def faults_at_each_size(lab, where):
    found = []
    for width, height in SIZES:
        lab.page.set_viewport_size({"width": width, "height": height})
        closer = lab.page.locator("[data-sidebar=open] .pl-side header button:visible")
        if width < 768 and closer.count():
            closer.click()
        elif width >= 768 and (opener := lab.page.locator(".pl-opener button:visible")).count():
            opener.click()
        found += [(where, width, fault) for fault in lasting_faults(lab)]
    return found


def test_the_finder_sees_both_kinds_of_fault(visit):
    lab = visit()
    lab.page.add_style_tag(content=".pl-figures > * { position: absolute; left: 0 }")
    lab.page.add_style_tag(content=".pl-verdict h2 { width: 3em; overflow: hidden }")
    found = lab.page.locator(".pl").evaluate(FINDER)
    assert {fault.partition(":")[0] for fault in found} == {"cut off", "overlap"}


@pytest.mark.parametrize(("language", "present"), [("en", 1), ("zh", 0)])
def test_the_welcome_and_every_card(visit, language, present):
    """English is the longer, and presenter mode has the larger type."""
    lab = visit(f"lang={language}&present={present}")
    found = faults_at_each_size(lab, "welcome")
    for name, lesson in all_lessons().items():
        for number in range(1, len(lesson.cards) + 1):
            lab.card.locator(".pl-turns .pl-primary").click()
            expect(lab.card).to_contain_text(f"{lesson.title[language]} · {number}/")
            if "timeline" not in lesson.cards[number - 1].hidden:
                lab.page.keyboard.press("End")
            found += faults_at_each_size(lab, f"{name} {number}")
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize(
    ("language", "scene"),
    [("zh", "preset=book"), ("en", "preset=stray&present=1"), ("en", "preset=negnevitsky")],
)
def test_every_lens_and_picture(visit, language, scene):
    lab, t, found = visit(f"{scene}&lang={language}"), Translator(language), []
    for name, lens in ALL_LENSES.items():
        if lens.tab:
            lab.tab(t(lens.title))
        elif "present" not in scene:
            lab.open(f"{lab.page.url.partition('?')[0]}?{scene}&lang={language}&lens={name}")
        found += faults_at_each_size(lab, name)
        for choice in lab.lens.locator("button[data-picture]:visible").all()[1:]:
            choice.click()
            found += faults_at_each_size(lab, f"{name} {choice.inner_text()}")
    assert not found, "\n".join(map(str, found))
