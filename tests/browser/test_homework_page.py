import csv
import io
import re

import pytest
from canvas import painted, record
from playwright.sync_api import expect

from perceptron_app.cli.main import main


def test_a_student_works_an_update_and_the_file_is_marked(visit, tmp_path, capsys):
    lab = visit("exercise=7")
    feedback = lab.page.get_by_test_id("feedback")
    expect(lab.page.get_by_text("wrong: ?", exact=True)).to_be_visible()
    for spot, says in (((3, 4), "reaches another"), ((1, -2), "Right.")):
        lab.click(*spot)
        lab.press("Check")
        expect(feedback).to_contain_text(says)
    for weights, says in (("0.5 -1 0", "you left b"), ("0.5 -1 0.5", "Right.")):
        for label, value in zip(("w₁", "w₂", "b"), weights.split(), strict=True):
            lab.page.get_by_label(label, exact=True).fill(value)
        lab.press("Check")
        expect(feedback).to_contain_text(says)
    lab.shows(updates=1, wrong=0)
    lab.press("Show me")
    expect(lab.lens).to_contain_text("x = (3, −1)")
    lab.settle().reload().page.get_by_label("Your name").fill("Ana")
    with lab.page.expect_download() as arrival:
        lab.press("Save to hand in")
    arrival.value.save_as(tmp_path / arrival.value.suggested_filename)
    main(["mark", str(tmp_path / "homework-7-Ana.json")])
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (row["student"], row["later_try"], row["revealed"]) == ("Ana", "2", "1")
    assert row["slips"] == "k=1 out of turn; k=1 bias"


def test_a_batch_update_in_a_book_that_writes_w0_first(visit):
    lab = visit("preset=book&textbook=duda&order=batch&lens=practice")
    for box in lab.lens.get_by_role("checkbox").all():
        box.check()
    lab.press("Check")
    for label, value in (("w₀", "1"), ("w₁", "6"), ("w₂", "5")):
        lab.page.get_by_label(label, exact=True).fill(value)
    lab.press("Check")
    lab.shows(updates=1)


def test_undo_takes_back_a_dragged_line_and_its_handles(visit):
    lab = visit("preset=book&lens=trial", before=record)

    def handles():
        return sorted(painted(lab.settle().stage).circles("ring").tolist())

    before, mouse = handles(), lab.page.mouse
    mouse.move(*before[-1])
    mouse.down()
    mouse.move(*lab.pixels(1.5, 3.5), steps=6)
    mouse.up()
    lab.settle().shows(wrong=0)
    lab.press("Undo")
    lab.shows(wrong=1)
    assert handles() == before


@pytest.mark.parametrize(
    ("kind", "says", "rows"),
    [
        ("orders", "5 of 5 random orders converged", 5),
        ("margin", "Trials at each width: 5", 40),
        ("size", "Trials at each size: 5", 25),
    ],
)
def test_a_linked_experiment_runs_in_presenter_mode(visit, kind, says, rows):
    lab = visit(f"preset=schoolyard&lens=experiment&experiment={kind}&trials=5&present=1")
    expect(lab.lens).to_contain_text(says)
    expect(lab.lens.locator(".point").first).to_be_visible()
    with lab.page.expect_download() as arrival:
        lab.press("Results (CSV)")
    assert len(arrival.value.path().read_text().splitlines()) == rows + 1
    picture = lab.download("Picture (SVG)").decode()
    assert ("updates" in picture) == (kind != "orders")
    assert int(re.search(r'width="(\d+)"', picture)[1]) > 500


def test_an_experiment_can_be_stopped(visit):
    lab = visit("preset=book&lens=experiment")
    lab.choose("Experiment", "More points (Caltech)")
    lab.press("Run")
    expect(lab.lens).to_contain_text("Trials at each size")
    lab.lens.get_by_role("button", name="Stop").click()
    expect(lab.button("Results (CSV)")).to_be_visible()
    assert 1 < len(lab.download("Results (CSV)").splitlines()) < 5_000
