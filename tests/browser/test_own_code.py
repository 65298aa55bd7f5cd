"""The Code picture in each host: read-only, edited on the site, and following a saved file."""

import sys

import pytest
from playwright.sync_api import expect
from students import B_STEP, LOOP, changed

from benchmarks.harness import Server

CODE = "preset=book&lens=steps&picture=code"


def line(lab, text):
    return lab.page.get_by_test_id("listing").locator("div", has_text=text)


def editor(lab):
    return lab.page.get_by_role("textbox", name="Your code")


def run(lab, source):
    lab.press("Edit")
    editor(lab).fill(source)
    lab.press("Run")


def saved(lab):
    with lab.page.expect_download() as arrival:
        lab.press("Save as .py")
    return arrival.value.path().read_text(encoding="utf-8")


def test_on_a_server_the_code_follows_the_steps_and_says_how_to_edit_it(visit):
    lab = visit(f"{CODE}&step=1")
    lab.press("Forward")
    expect(line(lab, "w = w + eta")).to_contain_text("w = (2, 2)")
    expect(line(lab, "mistakes == 0")).to_be_in_viewport(ratio=1)
    expect(lab.lens).to_contain_text("perceptron-lab --learner")
    line(lab, "w = w + eta").click()
    expect(lab.button("Edit").or_(editor(lab))).to_have_count(0)
    assert "def as_typed" in saved(lab)


def test_a_relative_is_not_said_to_update_on_mistakes(visit):
    lab = visit("preset=book&rule=adaline&eta=0.01&step=2")
    expect(lab.working).to_contain_text("b: 0.01 → 0.0178")
    expect(lab.verdict).not_to_contain_text("uses a wrong point")
    lab.press("Neuron")
    expect(lab.working).to_contain_text("That is right.")
    expect(lab.working).not_to_contain_text("So the weights change")


@pytest.mark.site
def test_code_is_edited_run_kept_saved_and_reset_on_the_site(visit):
    lab = visit(CODE)
    line(lab, "<= 0").click()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Backspace", "Control+Enter"):
        lab.page.keyboard.press(key)
    expect(lab.verdict).to_contain_text("< where it needs ≤")
    lab.shows(updates=0)
    assert "b) < 0:" in saved(lab)

    run(lab, changed({B_STEP: "b += eta"}))
    lab.press("First wrong update: 2")
    lab.shows(step=2)
    expect(lab.lens).to_contain_text("b = 0.5 + 0.5×(−1) = 0")
    expect(lab.verdict).to_contain_text("b moves the same way for both classes")
    lab.page.wait_for_url("**step=2*")
    lab.reload()
    expect(lab.button("First wrong update: 2")).to_be_visible()
    lab.shows(step=2)

    lab.press("Reset")
    lab.shows(updates=7)
    expect(line(lab, "as_typed")).to_be_visible()
    lab.press("Undo reset")
    expect(lab.button("First wrong update: 2")).to_be_visible()


@pytest.mark.site
def test_the_editor_indents_and_lets_the_keyboard_out(visit):
    lab = visit(CODE)
    lab.press("Edit")
    editor(lab).fill("")
    keyboard = lab.page.keyboard
    keyboard.type("if a:\nb\n")
    for key in ("Backspace", "c", "Control+a", "Tab", "Tab", "Shift+Tab"):
        keyboard.press(key)
    typed = "    if a:\n        b\n    c"
    expect(editor(lab)).to_have_value(typed)
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(lab.button("Run")).to_be_focused()
    lab.reload().press("Edit")
    expect(editor(lab)).to_have_value(typed)


@pytest.mark.site
def test_errors_endless_loops_and_stop_all_leave_the_code_to_be_mended(visit):
    lab = visit(CODE)
    run(lab, changed({"b = 0": "b = 1 / 0"}))
    expect(lab.verdict).to_contain_text("on line 5: b = 1 / 0")
    expect(lab.page.locator(".pl-failed")).to_contain_text("b = 1 / 0")
    run(lab, changed({"b = 0": "while True: pass"}))
    expect(lab.verdict).to_contain_text("stuck in a loop")
    run(lab, changed({"b = 0": "import time\n    while True: time.sleep(0.01)"}))
    lab.press("Stop")
    expect(lab.verdict).to_contain_text("The work was stopped.")
    expect(line(lab, "time.sleep")).to_be_visible()
    run(lab, LOOP)
    expect(lab.verdict).to_contain_text("Every update is the perceptron's.")


@pytest.mark.streamlit
def test_the_owners_file_runs_again_when_it_is_saved(visit, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(LOOP.replace("perceptron", "fit"))
    command = sys.executable, "-m", "perceptron_app", "--learner", f"{file}:fit"
    with Server([*command, "--no-browser", "--port"]) as server:
        lab = visit(url=server.url)
        expect(lab.verdict).to_contain_text("Every update is the perceptron's.")
        expect(lab.lens).to_contain_text("Save your file, and it runs again.")
        lab.click(2, 3.5)
        lab.shows(points=4)
        file.write_text(changed({"perceptron": "fit", B_STEP: "pass"}))
        expect(lab.verdict).to_contain_text("you left b as it was")
        lab.shows(points=4)
        file.unlink()
        expect(lab.verdict).to_contain_text("Cannot read mine.py")
        file.write_text(LOOP.replace("perceptron", "fit"))
        expect(lab.verdict).to_contain_text("Every update is the perceptron's.")
        lab.page.close()
        assert "Traceback" not in server.output()
