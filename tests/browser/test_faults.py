import pytest
from driver import Visitor
from playwright.sync_api import expect

from benchmarks.harness import Server

LOST_CONNECTION = "net::|_stcore/health|server is not responding"
ADDED = [[2, 3.5, 1], [3.5, 2, 1], [0.5, 0.5, -1]]
WATCH_FOR_STREAMLITS_DIALOG = """new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  window.complained ||= added.some((node) => node.outerHTML?.includes('stDialog'));
}).observe(document.body, { childList: true, subtree: true })"""


def edit_while_offline(lab):
    lab.page.evaluate(WATCH_FOR_STREAMLITS_DIALOG)
    expect(lab.status).to_contain_text("Offline")
    lab.click(3.5, 2)
    lab.page.wait_for_function("window.complained")
    expect(lab.page.get_by_test_id("stDialog")).to_have_count(0)
    lab.click(0.5, 0.5, button="right")
    lab.shows(dots=6, points=4)
    lab.press("First")
    lab.page.keyboard.press("ArrowRight")
    lab.shows(step=1)
    lab.press("Play")
    lab.page.wait_for_selector("[data-step='3']")


@pytest.mark.streamlit
def test_a_server_restart_loses_no_point(visit):
    with Server() as server:
        lab = visit(url=f"{server.url}?preset=book")
        lab.click(2, 3.5)
        lab.shows(points=4)
        server.stop()
        edit_while_offline(lab)
        server.start()
        lab.shows(points=6)
        assert lab.rows()[3:] == ADDED
        lab.page.close()
    lab.forgive(LOST_CONNECTION)


@pytest.mark.streamlit
def test_an_edit_whose_answer_was_lost_is_applied_once(visit, server):
    lab, sockets, deaf = visit(), [], []

    def relay(socket):
        upstream = socket.connect_to_server()
        upstream.on_message(lambda message: deaf.append(message) if deaf else socket.send(message))
        sockets.append((socket, upstream))

    lab.page.route_web_socket("**/_stcore/stream", relay)
    lab.reload()
    deaf.append(True)
    lab.click(2, 3.5)
    lab.click(3.5, 2)
    while not any(b'"acknowledged":1' in message for message in deaf[1:]):
        lab.page.evaluate("new Promise(requestAnimationFrame)")
    lab.shows(dots=5, points=3)
    deaf.clear()
    for end in sockets[-1]:
        end.close()
    lab.shows(points=5)
    assert lab.rows()[3:] == ADDED[:2]


@pytest.mark.hosts
def test_back_and_forward_return_to_the_edited_scene(visit, server):
    lab = visit()
    lab.click(2, 3.5)
    rows = lab.rows()
    lab.open(f"{server.url}?preset=xor")
    lab.page.go_back()
    assert lab.ready().rows() == rows
    lab.page.go_forward()
    expect(lab.verdict).to_contain_text("Not separable")


def test_two_tabs_of_one_browser_go_their_own_ways(visit):
    first = visit()
    first.click(2, 3.5)
    second = Visitor(first.page.context.new_page()).open(
        first.settle().page.evaluate("location.href")
    )
    second.click(3.5, 2)
    first.click(0.5, 0.5, button="right")
    assert second.reload().rows()[4:] == [[3.5, 2, 1]]
    assert first.reload().rows()[4:] == [[0.5, 0.5, -1]]


def test_playback_goes_on_through_a_change_of_view(visit):
    lab = visit("preset=xor")
    lab.page.get_by_label("Speed").select_option("5")
    lab.press("Play")
    for name in ("Oscillation", "Dual", "Weights", "Steps"):
        lab.tab(name)
    lab.press("Presenter mode")
    expect(lab.sidebar).to_be_hidden()
    for step in (1, 3):
        lab.page.wait_for_selector(f"[data-step='{step}']")
    expect(lab.button("Pause")).to_be_visible()


@pytest.mark.streamlit
@pytest.mark.parametrize("slash", ["", "/"])
def test_it_works_under_a_sub_path(visit, slash):
    with Server(base="course/lab") as server:
        lab = visit(url=f"{server.url}{slash}?preset=xor")
        lab.click(0.5, 0.5)
        lab.shows(points=5)
        lab.reload().shows(points=5)
        lab.press("Share")
        assert lab.page.get_by_label("Link", exact=True).input_value().startswith(server.url)
        lab.page.close()


@pytest.mark.hosts
def test_a_reload_straight_after_fast_clicks_keeps_them_all(visit):
    lab = visit()
    for pixels in [lab.pixels(x, y) for x, y, _ in ADDED]:
        lab.page.mouse.click(*pixels)
    lab.reload().shows(points=6)


def test_every_version_of_a_big_scene_can_be_bookmarked(visit):
    lab, bookmarks = visit("preset=clusters&size=4000&lens=points"), {}
    edits = [
        lambda: lab.click(0, 0),
        lambda: lab.click(1, 1),
        lambda: lab.press("Erase point 2"),
        lambda: lab.type("x₁ of point 3", "1.234"),
    ]
    for edit in edits:
        edit()
        saved = lab.settle().download("Scene file (JSON)")
        lab.press("Close")
        bookmarks[lab.page.evaluate("location.href")] = saved
    assert len(bookmarks) == 4
    for address, saved in bookmarks.items():
        again = Visitor(lab.page.context.new_page()).open(address)
        assert again.download("Scene file (JSON)") == saved
        again.page.close()


@pytest.mark.streamlit
def test_edits_undo_and_pasted_cells_come_through_a_restart_as_they_were_shown(visit):
    with Server() as server:
        lab = visit(url=f"{server.url}?lens=points&preset=book")
        lab.upload(b"x1,x2,label\n1,1,1\n2,2,1\n3,3,1\n4,-4,-1\n5,-5,-1")
        lab.press("Use this data")
        lab.shows(points=5)
        lab.settle()
        server.stop()
        expect(lab.status).to_contain_text("Offline")
        lab.press("Undo")
        expect(lab.notice).to_contain_text("Offline, only")
        lab.press("Erase point 1")
        lab.type("x1 of point 2", "9")
        lab.press("Erase point 3")
        lab.shows(dots=3)
        lab.press("Undo")
        lab.shows(dots=4)
        lab.press("Erase point 4")
        server.start()
        lab.shows(points=3)
        assert lab.rows() == [[2, 2, 1], [9, 3, 1], [4, -4, -1]]

        lab.press("Use your own data…")
        lab.page.locator("textarea").fill("0\t0\t0\n2\t2\t1\n")
        expect(lab.dialog).to_contain_text("2 points")
        server.stop()
        expect(lab.status).to_contain_text("Offline")
        lab.press("Use this data")
        server.start()
        lab.shows(points=2)
        lab.page.close()
    lab.forgive(LOST_CONNECTION)


def test_a_link_that_cannot_be_run_is_explained(visit):
    lab = visit("preset=book&sigma=1e60")
    expect(lab.notice).to_contain_text("1e50")


def test_a_browser_without_the_newest_features_still_gets_the_lab(visit):
    script = "delete Iterator.prototype.toArray; delete CanvasRenderingContext2D.prototype.reset"
    lab = visit(before=lambda page: page.add_init_script(script))
    lab.press("Back")
    assert [lab.shade(3.5, 1), lab.shade(0.2, 0.2)] == [1, -1]


@pytest.mark.hosts
def test_an_older_browser_is_told_why_in_its_language(visit):
    script = "delete Array.prototype.toSorted"
    lab = visit(before=lambda page: page.add_init_script(script), wait=False, locale="zh-CN")
    expect(lab.page.get_by_role("alert").filter(has_text="Safari 17")).to_contain_text("浏览器")
    lab.forgive("toSorted")


@pytest.mark.streamlit
def test_the_stage_outlives_streamlits_private_markup(visit):
    script = """const real = Element.prototype.setAttribute;
    Element.prototype.setAttribute = function (name, value) {
      if (!/^data-test-/.test(name) && !/^st[A-Z]/.test(value)) real.call(this, name, value);
    };"""
    lab = visit(before=lambda page: page.add_init_script(script))
    lab.click(2, 3.5)
    lab.shows(points=4)
