import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import Server, streamlit_run
from perceptron_app.activities import ALL_LENSES

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def swipe(lab, start, end, rest=0):
    """Events carry their own times, so a slow machine does not turn a swipe into a rest."""
    began = time.time() - rest
    touch = lab.page.context.new_cdp_session(lab.page)
    for part in range(9):
        x, y = (a + (b - a) * part / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if part else "touchStart"
        touch.send(
            "Input.dispatchTouchEvent",
            {
                "type": kind,
                "touchPoints": [{"x": x, "y": y}],
                "timestamp": began + (part and rest + part / 100),
            },
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_taps_add_drags_move_and_scrolling_adds_nothing(visit):
    lab = visit(**PHONE)
    lab.page.touchscreen.tap(*lab.pixels(2, 3.5))
    swipe(lab, lab.pixels(1, 1), lab.pixels(1, 2))
    assert lab.rows()[2:] == [[1, 2, -1], [2, 3.5, 1]]
    top = lab.stage.bounding_box()["y"]
    swipe(lab, lab.pixels(3, 0.5), lab.pixels(3, 2.5))
    assert lab.stage.bounding_box()["y"] < top
    assert len(lab.rows()) == 4
    for name in ("Steps", "Proof", "Oscillation", "Dual", "Points"):
        lab.tab(name)
        main = lab.page.locator("html, [data-testid=stMain]").last
        assert main.evaluate("(main) => main.scrollWidth") <= 390


@pytest.mark.hosts
def test_two_visitors_never_see_each_others_points_or_language(visit):
    chinese, english = visit(locale="zh-CN"), visit()
    chinese.click(2, 3.5)
    english.click(0.5, 0.5, button="right")
    assert [chinese.rows()[3:], english.rows()[3:]] == [[[2, 3.5, 1]], [[0.5, 0.5, -1]]]
    expect(chinese.button("播放")).to_be_visible()
    expect(english.verdict).to_contain_text("Converged")


@pytest.mark.hosts
def test_switching_language_keeps_the_scene_and_step(visit):
    lab = visit()
    lab.click(2, 3.5)
    lab.settle().press("First")
    lab.page.get_by_text("中文").click()
    expect(lab.verdict).to_contain_text("误分类")
    lab.shows(points=4, step=0)
    expect(lab.reload().verdict).to_contain_text("4 个点中有 4 个误分类")


def test_presenter_mode_is_kept_in_the_link_and_fits_a_course_page(visit, tmp_path):
    lab = visit()
    lab.press("Presenter mode")
    expect(lab.sidebar).to_be_hidden()
    lab.settle().reload()
    assert lab.verdict.evaluate("(part) => parseFloat(getComputedStyle(part).fontSize)") > 20
    course = tmp_path / "course.html"
    course.write_text(f'<iframe src="{lab.page.url}&embed=true" width=1000 height=600></iframe>')
    lab.page.goto(course.as_uri())
    frame = lab.page.frame_locator("iframe")
    frame.get_by_role("button", name="Back", exact=True).click()
    expect(frame.get_by_test_id("stage")).to_have_attribute("data-step", "6")


@pytest.mark.streamlit
def test_in_a_classroom_links_carry_the_address_that_students_can_reach(visit):
    # The server stays on loopback; only the address that it gives out is a classroom's.
    command = streamlit_run("app/streamlit_app.py")
    with Server(command, PERCEPTRON_LAB_HOST="lecturer.invalid") as server:
        lab = visit(url=f"{server.url}?preset=book")
        shared = f"http://lecturer.invalid:{server.port}"
        assert shared in server.output()
        expect(lab.page.get_by_test_id("stSidebar")).to_contain_text(shared)
        expect(lab.page.get_by_alt_text("QR code of the link")).to_be_visible()
        lab.press("Share")
        assert lab.page.get_by_label("Link", exact=True).input_value().startswith(shared)
        lab.page.close()


def test_the_keyboard_reaches_tabs_and_the_shortcut_list(visit):
    lab = visit()
    lab.page.get_by_role("tab", name="Steps").focus()
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(lab.lens).to_have_attribute("data-lens", "proof")
    assert lab.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    lab.page.keyboard.press("?")
    expect(lab.page.get_by_role("dialog", name="Glossary and shortcuts")).to_contain_text(
        "PageDown"
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_wcag_failure_in_our_markup(visit, server, scheme):
    lab, axe, failures = visit(color_scheme=scheme), Axe(), []
    assert lab.page.locator(".pl-holder").get_attribute("data-theme") == scheme

    def check(name):
        for found in axe.run(lab.page, ".pl-holder", WCAG).response["violations"]:
            failures.extend((name, found["id"], node["html"][:90]) for node in found["nodes"])

    for name in ALL_LENSES:
        lab.open(f"{server.url}?lens={name}&step=2&preset={'xor' if name == 'loss' else 'book'}")
        check(name)
    lab.press("Share")
    expect(lab.button("Copy link")).to_be_visible()
    check("share")
    for card in ("first&card=6", "first&card=8", "digits&card=4", "next&card=5"):
        lab.open(f"{server.url}?lesson={card}").card.locator("summary").click()
        check(card)
    lab.press("Glossary and shortcuts")
    check("glossary")
    lab.open(f"{server.url}?preset=book&eta=0.5&picture=code")
    check("code")
    lab.upload(b"id,a,b,kind\n1,1,2,p\n2,3,NA,q\n3,4,5,q\n4,5,6,r")
    expect(lab.dialog).to_contain_text("Please check")
    check("importer")
    assert failures == []


@pytest.mark.hosts
def test_on_a_phone_neither_closing_the_drawer_nor_a_swipe_over_a_crowd_edits(visit):
    lab = visit("preset=schoolyard", **PHONE)
    rows = lab.rows()
    lab.page.get_by_test_id("stExpandSidebarButton").or_(lab.button("Open the sidebar")).tap()
    expect(lab.sidebar).to_be_in_viewport(ratio=0.9)
    lab.page.touchscreen.tap(350, 300)
    expect(lab.sidebar).not_to_be_in_viewport()
    swipe(lab, lab.pixels(*rows[25][:2]), lab.pixels(3.5, 2))
    assert lab.rows() == rows
    lab.stage.hover()  # waits until the page has stopped scrolling
    swipe(lab, lab.pixels(*rows[25][:2]), lab.pixels(3.5, 2), rest=0.5)
    assert lab.rows()[25] == [3.5, 2, -1]


@pytest.mark.hosts
def test_the_stage_alone_fits_a_slide(visit):
    lab = visit("preset=schoolyard&panels=stage", viewport={"width": 800, "height": 450})
    for part in (lab.stage, lab.button("Play"), lab.page.get_by_role("slider", name="Step")):
        expect(part).to_be_in_viewport(ratio=1)
    for part in (lab.sidebar, lab.verdict, lab.button("Erase")):
        expect(part).to_be_hidden()
    assert lab.stage.bounding_box()["height"] > 320
    assert "panels=stage" in lab.reload().page.url
