import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import MARKUP, scenes

from perceptron_app import tables
from perceptron_app.exports.menu import EXPORTS, Job
from perceptron_app.lenses import LENSES
from perceptron_app.protocol.page import Page
from perceptron_app.results.result import result_of
from perceptron_app.scene.links import read_link
from perceptron_app.scene.points import Points
from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator
from perceptron_core.relatives import RULES

BOOK = read_link("preset=book").scene
NAMED = Scene(Points.of([[1, 2, 3, 4, 5], [0] * 5], [1, -1], tuple(MARKUP), tuple(MARKUP[:2])))


def export(name, scene, language="en"):
    return EXPORTS[name].make(Job(Page(scene, LENSES["steps"], Translator(language))))


@given(scenes(st.sampled_from([*MARKUP, "id", "label", "1", "a,b", '"', "密度"])))
def test_the_points_csv_reads_back_to_the_same_run(scene):
    read = tables.read(export("points", scene)).selection
    again = Scene(Points.of(read.X, read.y, read.features, read.classes), scene.settings)
    assert again == scene


def run_script(scene):
    printed = []
    names = {"__name__": "__main__", "print": printed.append}
    exec(export("python", scene), names)
    return names, printed


@given(scenes(least=1))
def test_the_script_reproduces_the_run(scene):
    run = result_of(scene).run
    names, printed = run_script(scene)
    if run.linear:
        rows = zip(run.picks, run.weights[1:].tolist(), strict=True)
        assert printed == [
            f"update {k}, point {i + 1}: w = {w}, b = {b}" for k, (i, (*w, b)) in enumerate(rows, 1)
        ]
    else:
        assert (names["run"].picks, names["run"].b) == (run.picks, run.b)


@pytest.mark.parametrize(
    "query",
    [
        *(f"preset=book&rule={rule}" for rule in RULES),
        *(f"preset=and&textbook={book}" for book in TEXTBOOKS),
        "preset=book&rule=margin&margin=2&eta=0.1&start=1,-1,0.5",
        "preset=book&rule=adaline&start=1,-1,0.5",
        "preset=book&order=batch",
        "preset=book&order=batch&bias=0&max_updates=9",
        "preset=book&picks=0,2,2,2,1",
        "preset=schoolyard&holdout=0.25",
        "preset=schoolyard&holdout=0.25&rule=logistic&max_epochs=3",
    ],
)
def test_the_script_ends_on_the_pages_weights_without_the_lab(query):
    scene = read_link(query).scene
    result = result_of(scene)
    names, printed = run_script(scene)
    assert b"perceptron_core" not in export("python", scene)
    assert names["k"] == result.run.updates
    assert [*names["w"], names["b"]] == pytest.approx(result.run.weights[-1])
    if test := result.scene.test:
        assert printed[-1] == f"test error: {1 - result.run.score(test.X, test.y):.1%}"


def test_the_step_tables_are_the_books():
    rows = list(csv.reader(io.StringIO(export("csv", BOOK).decode("utf-8-sig"))))
    assert (rows[1], rows[5], rows[8]) == (
        ["0", "", "0", "0", "0"],
        ["4", "3", "0", "0", "-2"],
        ["7", "3", "1", "1", "-3"],
    )
    assert "| 5 | 1 | (3, 3) | -1 | 3x1 + 3x2 - 1 |" in export("markdown", BOOK).decode()
    assert r"$7$ & $3$ & $(1, 1)$ & $-3$ & $x_{1} + x_{2} - 3$ \\" in export("latex", BOOK).decode()
    assert export("markdown", BOOK, "zh").decode().startswith("| k | 点 |")


@pytest.mark.parametrize("name", ["points", "csv"])
def test_no_spreadsheet_cell_starts_a_formula(name):
    header = next(csv.reader(io.StringIO(export(name, NAMED).decode("utf-8-sig"))))
    assert any("=1+1" in cell for cell in header)
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in header)


def test_names_are_escaped_in_markdown_and_latex():
    markdown, latex = (export(name, NAMED).decode() for name in ("markdown", "latex"))
    for escaped in (r"\<b\>x\<\/b\>", r"\$a\_b\$", r"\*\*x\*\*"):
        assert escaped in markdown
    for escaped in (r"\textless{}b\textgreater{}x", r"\$a\_b\$"):
        assert escaped in latex


def test_the_script_of_an_empty_scene_runs(capsys):
    exec(export("python", read_link("preset=empty").scene))
    assert "no points" in capsys.readouterr().out
