import re

import pytest
from driver import Visitor
from playwright.sync_api import expect

from benchmarks.harness import Server

ADDED = [[2, 3.5, 1], [3.5, 2, 1], [0.5, 0.5, -1]]


def edit_while_offline(lab):
    expect(lab.status).to_contain_text("Offline")
    lab.click(3.5, 2)
    lab.page.wait_for_timeout(6_000)  # by now Streamlit has put up its own error dialog
    lab.click(0.5, 0.5, button="right")
    lab.shows(dots=6, points=4)
    lab.press("First")
    lab.page.keyboard.press("ArrowRight")
    lab.shows(step=1)
    lab.press("Play")
    lab.page.wait_for_selector("[data-step='3']")


def forgive_lost_connections(lab):
    expected = re.compile("net::|_stcore/health|server is not responding")
    lab.faults[:] = [fault for fault in lab.faults if not expected.search(fault)]


def test_a_server_restart_loses_no_point(visit):
    with Server() as server:
        lab = visit(url=server.url)
        lab.click(2, 3.5)
        lab.shows(points=4)
        server.stop()
        edit_while_offline(lab)
        server.start()
        lab.shows(points=6)
        assert lab.rows()[3:] == ADDED
        lab.page.close()
    forgive_lost_connections(lab)


def test_an_edit_whose_answer_was_lost_is_applied_once(visit, server):
    lab, sockets, deaf = visit(), [], []

    def relay(socket):
        upstream = socket.connect_to_server()
        upstream.on_message(lambda message: deaf or socket.send(message))
        sockets.append((socket, upstream))

    lab.page.route_web_socket("**/_stcore/stream", relay)
    lab.reload()
    deaf.append(True)
    lab.click(2, 3.5)
    lab.click(3.5, 2)
    lab.page.wait_for_timeout(500)
    lab.shows(dots=5, points=3)
    deaf.clear()
    for end in sockets[-1]:
        end.close()
    lab.shows(points=5)
    assert lab.rows()[3:] == ADDED[:2]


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
    expect(lab.page.get_by_test_id("stSidebar")).to_have_count(0)
    for step in (1, 3):
        lab.page.wait_for_selector(f"[data-step='{step}']")
    expect(lab.button("Pause")).to_be_visible()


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


def test_a_reload_straight_after_fast_clicks_keeps_them_all(visit):
    lab = visit()
    for pixels in [lab.pixels(x, y) for x, y, _ in ADDED]:
        lab.page.mouse.click(*pixels)
    lab.reload().shows(points=6)


def test_a_big_scene_is_kept_for_one_tab_while_another_edits_it(visit):
    first = visit("preset=clusters&size=4000")
    first.click(0, 0)
    first.shows(points=4001)
    address = first.settle().page.evaluate("location.href")
    second = Visitor(first.page.context.new_page()).open(address)
    second.shows(points=4001)
    first.click(1, 1)
    first.shows(points=4002)
    first.settle()
    second.reload().shows(points=4001)
