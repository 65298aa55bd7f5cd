"""Each textbook's conventions, symbols and worked example, and a verdict that is true of them."""

import base64
import csv
import io
import json

import numpy as np
import pytest
from talk import Talk

from perceptron_app.scene.links import read_link
from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_core import InputError, train

ANSWERS = {
    "li-hang": (7, [1, 1, -3]),
    "lfd": (18, [3, 2, -4]),
    "lin": (10, [2, 1, -2]),
    "mitchell": (10, [0.4, 0.2, -0.4]),
    "raschka": (10, [-0.68, 1.82, -0.4]),
    "hagan": (3, [-2, -3, 1]),
    "negnevitsky": (6, [0.1, 0.1, -0.2]),
    "duda": (23, [-30.4, 34.1, 34]),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_each_worked_example_gives_its_answer_and_travels_whole(name):
    talk = Talk("preset=xor")
    talk.use("textbook", name)
    talk.use("example")
    run = talk.payload["run"]
    assert (len(run["picks"]), run["weights"][-3:].tolist()) == ANSWERS[name]
    assert talk.message["address"] == f"v=1&preset={TEXTBOOKS[name].example}"
    for control, value in [
        ("start", ""),
        ("textbook", "custom"),
        ("tie", "negative"),
        ("textbook", "li-hang"),
    ]:
        talk.use(control, value)
        again = Talk(talk.message["address"])
        assert again.payload["run"]["weights"].tolist() == talk.payload["run"]["weights"].tolist()
        assert again.settings.textbook == talk.settings.textbook


def test_every_textbook_has_an_answer_here():
    assert ANSWERS.keys() == TEXTBOOKS.keys() - {"custom"}


def test_other_data_keeps_the_book_but_not_its_examples_start():
    talk = Talk("preset=negnevitsky")
    talk.use("preset", "or")
    assert talk.message["address"] == "v=1&textbook=negnevitsky&preset=or"


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("textbook=hagan&doubled=1", "doubled.*textbook"),
        ("order=batch&picks=0", "picks.*batch|batch.*picks"),
        ("order=random&max_epochs=2", "epochs needs the points in turn"),
    ],
)
def test_settings_that_contradict_each_other_are_both_named(query, names):
    with pytest.raises(InputError, match=names):
        read_link(query)


@pytest.mark.parametrize(
    ("query", "title", "bound"),
    [
        ("preset=negnevitsky", "Converged after 6 updates", "no bound"),
        ("preset=negnevitsky&eta=1", "A line exists, but the run cycles", "no bound"),
        ("preset=book&order=batch", "Converged after 12 updates", "N(R/γ)² = 351"),
        ("preset=xor&order=batch", "Not separable: the line oscillates", "no bound"),
        (
            "preset=xor&tie=positive&max_updates=1",
            "No line has every point on its own side",
            "no bound",
        ),
        ("preset=book&max_epochs=1", "Separable, but not finished", "(R/γ)² = 117"),
    ],
)
def test_the_verdict_is_true_of_the_rule_in_use(query, title, bound):
    verdict = Talk(query).payload["verdict"]
    assert (verdict["title"], verdict["boundText"]) == (title, bound)
    assert verdict["canGoOn"] == ("max_updates" in query)


def test_a_tie_rule_can_converge_where_nothing_separates_strictly():
    talk = Talk("preset=book&bias=0&tie=positive&lens=oscillation")
    talk.upload(b"x1,x2,label\n1,0,1\n-1,0,1\n0,-1,-1")
    assert talk.payload["verdict"]["title"] == "Converged after 1 update"
    assert talk.lens["note"] == "At the last step no point is wrong, as a score of 0 gives +1."


def test_tables_use_the_books_symbols():
    talk = Talk("preset=negnevitsky&visits=1")
    rows = list(csv.reader(io.StringIO(talk.download("csv").decode("utf-8-sig"))))
    assert rows[0] == ["epoch", "point", "Yd", "w·x − θ", "w (x₁)", "w (x₂)", "θ"]
    assert (rows[4], len(rows)) == (["1", "3", "0", "0.1", "0.2", "-0.1", "0.2"], 22)
    assert "| k | point | w₀ | w |" in Talk("preset=raschka").download("markdown").decode()


def test_held_out_points_are_never_trained_on_and_edits_still_find_their_point():
    talk = Talk("preset=noisy&size=100&max_updates=50&lens=predict")
    everything = talk.rows
    talk.use("holdout", 0.3)
    shown, test = talk.payload["points"], talk.payload["test"]
    X, X_test = shown["X"].reshape(-1, 2), test["X"].reshape(-1, 2)
    assert (len(X), len(X_test)) == (70, 30)
    assert sorted(np.vstack([X, X_test]).tolist()) == sorted(row[:2] for row in everything)
    run = train(X, shown["y"], max_updates=50)
    assert talk.payload["run"]["picks"].tolist() == run.picks
    wrong = (np.where(X_test @ run.w + run.b >= 0, 1, -1) != test["y"]).sum()
    assert talk.lens["data"]["test"]["last"][-1] == wrong
    talk.send("erase", point=talk.ids[40])
    assert [row[:2] for row in everything if row not in talk.rows] == [X[40].tolist()]


def test_a_test_set_travels_in_links_files_and_the_browsers_store():
    talk = Talk("preset=schoolyard&holdout=0.25&lens=predict")
    talk.ask("import", file=base64.b64encode(b"2,1,1\n3,0.5,-1\n").decode(), wish="use", test=True)
    talk.send("add", x=[1, 1], label=1)
    scene, filed, restored = talk.visitor.scene, Talk(), Talk()
    filed.upload(talk.download("scene"))
    points, test = talk.payload["points"], talk.payload["test"]
    arrays = {key: base64.b64encode(np.append(points[key], test[key])).decode() for key in "Xy"}
    kept = {
        "features": points["features"],
        "held": test["held"],
        "tested": len(test["y"]),
        **arrays,
    }
    restored.send("restore", query="local=x", kept=kept | {"settings": talk.payload["settings"]})
    for other in (Talk(talk.message["address"]), filed, restored):
        assert other.visitor.scene == scene
    assert json.loads(talk.download("scene"))["test"]["points"] == [[2, 1], [3, 0.5]]
