"""What is particular to the static site: the wait for Python, its failures, and its size."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from benchmarks.hosts import megabytes_until_ready
from perceptron_app.scene.links import read_link, scene_query
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene

pytestmark = pytest.mark.site


@pytest.fixture
def visit_early(visit):
    """Python stays away until `lab.let_python_in()`."""

    def open_lab(query):
        held = []
        lab = visit(
            query,
            before=lambda page: page.context.route("**/wasm.bin", lambda route: held.append(route)),
            wait=False,
        )
        expect(lab.status).to_contain_text("Starting Python")

        def let_python_in():
            while not held:
                lab.page.evaluate("new Promise(requestAnimationFrame)")
            held.pop().continue_()
            lab.page.context.unroute("**/wasm.bin")
            return lab.settle()

        lab.let_python_in = let_python_in
        return lab

    return open_lab


def test_presets_play_before_python_and_edits_wait_for_it(visit_early):
    lab = visit_early("preset=schoolyard&step=3")
    lab.shows(step=3, updates=39)
    lab.choose("Data", "AND gate")
    lab.press("Back")
    lab.shows(step=17, updates=18, points=4)
    lab.click(0.5, 1.5)
    lab.press("Erase")
    lab.click(0, 0)
    lab.shows(dots=4)
    assert lab.let_python_in().rows() == [[0, 1, -1], [1, 0, -1], [1, 1, 1], [0.5, 1.5, 1]]


def test_the_welcome_leads_into_the_first_lesson_before_python(visit_early):
    lab = visit_early("")
    lab.shows(step=39)
    lab.press("Start the lesson")
    expect(lab.card).to_contain_text("· 1/")
    lab.let_python_in().press("Next")
    expect(lab.card).to_contain_text("· 2/")


def test_any_other_link_shows_its_points_and_claims_no_run(visit_early):
    scene = Scene(Points.of([[1, 2], [3, 0], [2, 2]], [1, -1, 1])).with_settings(eta=0.5)
    lab = visit_early(f"step=1&lens=loss&{scene_query(scene)}")
    lab.shows(dots=3, updates=0)
    expect(lab.verdict).to_contain_text("Getting ready")
    assert lab.let_python_in().scene() == scene
    lab.shows(step=1)
    expect(lab.lens).to_have_attribute("data-lens", "loss")


def test_before_python_a_reload_keeps_settings_and_share_waits_for_the_step(visit_early):
    lab = visit_early("preset=book")
    lab.choose("Data", "AND gate")
    lab.page.keyboard.press("Control+y")  # which Python will refuse
    lab.page.get_by_text("η, order and start").click()
    lab.type("Learning rate η", "0.5")
    lab.click(0.5, 1.5)
    lab.page.reload()
    lab.shows(dots=5)
    axes = lab.ranges()
    lab.press("Share")
    lab.page.context.unroute("**/wasm.bin")
    link = read_link(lab.page.get_by_label("Link", exact=True).input_value().partition("?")[2])
    assert link.scene == lab.scene()
    assert (link.scene.settings.eta, link.scene.points.X[4].tolist()) == (0.5, [0.5, 1.5])
    assert link.step == lab.number("step") > 0
    assert lab.ranges() == axes


def test_a_failed_download_is_explained_and_loses_no_point(visit):
    lab = visit(
        before=lambda page: page.context.route("**/numpy.bin", lambda route: route.abort()),
        wait=False,
    )
    expect(lab.status).to_contain_text("could not be downloaded")
    lab.click(2, 3.5)
    lab.page.reload()
    lab.shows(dots=4)
    expect(lab.status).to_contain_text("could not be downloaded")
    lab.page.context.unroute("**/numpy.bin")
    lab.press("Try again")
    assert lab.rows()[3:] == [[2, 3.5, 1]]
    lab.forgive("net::")


def with_worker_prefix(script):
    def patch(route):
        response = route.fetch()
        route.fulfill(response=response, body=script + response.text())

    return lambda page: page.context.route("**/worker.js", patch)


def test_a_browser_without_webassembly_is_told_so_and_can_still_play(visit):
    lab = visit(before=with_worker_prefix("delete globalThis.WebAssembly;"), wait=False)
    expect(lab.status).to_contain_text("lacks WebAssembly")
    lab.press("Back")
    lab.shows(step=6)


def test_running_out_of_memory_is_explained_and_loses_no_point(visit):
    fail_on_a_run = """addEventListener("message", (event) => {
      if (!/"add".*"stopped":false/.test(event.data.argument)) return;
      event.stopImmediatePropagation();
      explain(new RangeError("WebAssembly.Memory.grow(): out of memory"));
    });"""
    lab = visit(before=with_worker_prefix(fail_on_a_run), service_workers="block")
    lab.click(2, 3.5)
    expect(lab.notice).to_contain_text("ran out of memory")
    assert lab.rows()[3:] == [[2, 3.5, 1]]
    lab.press("Go on")
    expect(lab.verdict).to_contain_text("Converged")


def test_long_work_shows_progress_and_can_be_stopped(visit):
    lab = visit(
        "preset=noisy&size=5000&max_updates=200000&kernel=linear&eta=0.3333333333333333&order=random",
        wait=False,
    )
    expect(lab.status).to_contain_text("updates so far")
    lab.press("Stop")
    expect(lab.settle().verdict).to_contain_text("Not run")
    lab.shows(points=5_000)
    lab.choose("Data", "XOR gate")
    expect(lab.verdict).to_contain_text("Not separable")


def test_stop_ends_an_import_in_plain_sight_and_keeps_the_undo_history(visit):
    endless_reader = """
    const realBoot = boot;
    boot = async () => (self.python = await realBoot());
    addEventListener("message", ({ data }) => {
      if (!data.argument.includes('"preview"')) return;
      python.runPython(`
        from perceptron_app.session.importer import Importer
        def endless_once(*_, usual=Importer.answer):
            Importer.answer = usual
            while True: pass
        Importer.answer = endless_once`);
    });"""
    lab = visit(before=with_worker_prefix(endless_reader), service_workers="block")
    lab.click(2, 3.5)
    lab.shows(points=4)
    lab.upload(b"1,1\n2,-1\n")
    lab.dialog.get_by_role("button", name="Stop").click()
    expect(lab.dialog).to_contain_text("The work was stopped.")
    lab.press("Close")
    lab.press("Undo")
    lab.shows(points=3)


def test_dark_mode_is_remembered(visit):
    lab = visit()
    lab.press("Light or dark")
    expect(lab.reload().page.locator(".pl-holder")).to_have_attribute("data-theme", "dark")


def test_python_is_ready_within_nine_megabytes(browser, server):
    assert megabytes_until_ready(browser, server.url) < 9


def test_the_licences_of_all_that_is_handed_on_are_there(built_site):
    (file,) = built_site.glob("lab-*/licenses.txt")
    text = file.read_text("utf-8")
    assert (ROOT / "LICENSE").read_text("utf-8") in text
    for owner in ("Plotly", "Ronie Martinez", "NumPy Developers", "Pydantic", "Alpaydin"):
        assert owner in text
