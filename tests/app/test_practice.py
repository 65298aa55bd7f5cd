import json

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from talk import Talk

from perceptron_app.controls import leaves
from perceptron_app.scene.links import scene_query
from perceptron_app.scene.points import Points
from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_app.scene.value import Scene
from perceptron_app.session.sidebar import sidebar
from perceptron_core import InputError


def answer(talk, action, *values):
    talk.act(action, values=list(values), step=talk.lens["data"]["question"])
    return talk.lens["data"]


def shared(talk):
    return talk.ask("share", page="http://lab.test/", step=0)["link"].partition("?")[2]


def title(talk):
    return talk.payload["verdict"]["title"]


@settings(max_examples=25, deadline=None)
@given(
    reference.datasets((reference.integers, reference.tenths), (1, 2, 3, 5), most=5),
    st.sampled_from([name for name in TEXTBOOKS if name != "custom"]),
    st.sampled_from(["cyclic", "first", "random", "batch"]),
    st.sampled_from([1, 0.1]),
    st.booleans(),
)
def test_the_references_answers_are_right_and_none_is_sent_early(data, book, order, eta, bias):
    X, y = data
    scene = Scene(Points.of(X, y)).with_settings(textbook=book, order=order, eta=eta, bias=bias)
    tie, doubled = TEXTBOOKS[book].tie, TEXTBOOKS[book].doubled
    sets, history = reference.course(X, y, 6, eta, order, tie, doubled, bias)
    talk = Talk(f"lens=practice&updates=6&{scene_query(scene)}")

    def gives_nothing_away(step):
        run = talk.payload["run"]
        assert (title(talk), len(run["picks"]), run["unmarked"]) == ("Your turn", step, step)
        assert (run["wrong"][-1], run["epochs"], run["cycle"]) == (0, None, None)
        assert talk.lens["data"]["used"] == []

    for step, used in enumerate(sets):
        if not talk.lens["data"]["asking"]:
            assert history[step] in history[:step]  # it ends early only on a repeat
            return
        gives_nothing_away(step)
        wrong = reference.wrong_under(tie, X, y, history[step])
        for index in {*range(len(X))} - {*(wrong if order == "random" else used)}:
            assert answer(talk, "points", index)["tone"] == "wrong"
        assert answer(talk, "points")["tone"] == "wrong"
        assert answer(talk, "points", *(wrong[-1:] if order == "random" else used))["used"] == used
        *w, b = map(float, history[step + 1])
        b = [-b if book == "negnevitsky" else b] * bias
        assert answer(talk, "weights", w[0] + 1, *w[1:], *b)["tone"] == "wrong"
        assert answer(talk, "weights", *w, *b)["tone"] == "right"
    if not reference.wrong_under(tie, X, y, history[-1]):
        gives_nothing_away(len(sets))
        answer(talk, "points")
    assert title(talk) == "Finished"
    assert Talk(shared(talk)).payload["verdict"] == talk.payload["verdict"]


def test_an_old_claim_opens_at_its_update_and_counts_as_shown():
    for solved, step in ((2, 2), (99, 5)):
        talk = Talk(f"exercise=7&solved={solved}")
        assert (title(talk), len(talk.payload["run"]["picks"])) == ("Your turn", step)
        assert talk.payload["verdict"]["detail"].startswith(f"Right: 0. Shown: {2 * step}.")
    answer(talk, "points")
    assert title(Talk(shared(talk))) == "Finished, with answers shown"


def test_the_link_and_the_file_hold_every_try_once():
    talk = Talk("exercise=7")
    talk.act("name", values=["  李 雷 "])
    for _ in range(2):
        answer(talk, "points", 1)
    for _ in range(2):
        talk.act("points", values=[0], step=0)
    answer(talk, "weights", "1/2", "−1", "0")
    answer(talk, "reveal")
    assert shared(talk).endswith("&answers=p2,p1,w0.5_-1_0,show&exercise=7")
    file = talk.download("scene")
    assert json.loads(file)["activity"]["student"] == "李 雷"
    other = Talk()
    other.upload(file)
    assert other.lens == talk.lens == Talk(shared(talk)).lens


@pytest.mark.parametrize(
    ("query", "values", "says"),
    [
        ("exercise=7", [-0.5, 1, -0.5], "Check the sign"),
        ("exercise=7", [1, -2, 1], "forgotten η"),
        ("preset=book&textbook=mitchell", [3, 3, 1], "half of the step"),
        ("preset=book&textbook=mitchell", [6, 6, 1], "half of the step"),
        ("preset=book&textbook=negnevitsky", [-1, -1, -1], "but θ ← θ − α(Yd − Y)"),
        ("preset=book&bias=0", [3, 4], "Not yet"),
        ("preset=book&order=batch", [6, 5, 7], "b ← b + ηΣy"),
        ("exercise=8&textbook=negnevitsky", [3, 2, 0], "θ ← θ − α(Yd − Y)"),
    ],
)
def test_a_slip_is_named_in_the_books_symbols(query, values, says):
    talk = Talk(f"lens=practice&answers=show&{query}")
    assert says in answer(talk, "weights", *values)["feedback"]


def test_a_lecturer_sets_their_own_scene_and_nothing_can_change_it():
    talk = Talk("preset=book&eta=0.5")
    talk.send("add", x=[0, 1], label=-1)
    rows = talk.rows
    talk.use("activity", "practice")
    assert talk.lens["data"]["exercise"] == 1
    talk.use("practice", "own")
    talk.use("updates", 1)
    for kind in ("clear", "undo"):
        assert "is fixed" in talk.send(kind)["notice"][1]
        assert (talk.rows, talk.message["canUndo"]) == (rows, False)
    student = Talk(shared(talk))
    answer(student, "points", 0)
    assert answer(student, "weights", 1.5, 1.5, 0.5)["rule"].startswith("The exercise stops")
    assert (student.rows, title(student)) == (rows, "Finished")


def test_answers_stay_with_their_task():
    talk = Talk("preset=book&lens=practice&answers=p1")
    talk.use("activity", "free")
    assert "answers=p1" in talk.use("activity", "practice")["address"]
    assert "answers" not in talk.use("practice", "numbered")["address"]
    answer(talk, "reveal")
    assert "answers" not in talk.act("exercise", values=[2])["address"]
    assert "answers=show&exercise=1" in talk.act("exercise", values=[1])["address"]
    assert "answers=p1" in talk.use("practice", "own")["address"]
    talk.use("activity", "free")
    talk.send("add", x=[0, 1], label=-1)
    talk.use("activity", "practice")
    assert "answers" not in talk.use("practice", "own")["address"]


def test_picks_and_held_out_points_are_respected():
    talk = Talk("preset=book&picks=1&lens=practice")
    assert answer(talk, "points", 0)["feedback"] == "Right. This run uses point 2."
    talk = Talk("preset=schoolyard&holdout=0.5&max_updates=1&lens=practice&answers=show,show")
    assert (title(talk), len(talk.payload["points"]["y"])) == ("Finished, with answers shown", 20)


def test_no_download_holds_the_run():
    talk = Talk("preset=book&lens=practice")
    offered = talk.ask("share", page="", step=0)["downloads"]
    assert [each["name"] for each in offered] == ["scene", "points"]
    assert "no longer" in talk.send("export", name="python", step=0)["notice"][1]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("preset=xor&kernel=rbf", "no w to write down"),
        ("preset=clusters&size=201", "at most 200 points"),
        ("preset=empty", "points"),
        ("preset=book&eta=0.123456789012", "over 10 digits"),
        ("preset=book&start=1e20,0,0", "over 10 digits"),
        ("exercise=7&answers=w1_2_3", "Answer 1 does not fit"),
        ("exercise=7&answers=p1,w1_2", "Answer 2 does not fit"),
        ("exercise=7&answers=p5", "Answer 1 does not fit"),
        ("exercise=7&solved=5&answers=none,show", "Answer 2 does not fit"),
    ],
)
def test_what_cannot_be_practised_says_why(query, why):
    talk = Talk(f"lens=practice&{query}")
    assert (why in talk.lens["note"], len(talk.payload["run"]["picks"])) == (True, 0)


@pytest.mark.parametrize("query", ["answers=p1,w0.5", "exercise=7&answers=wnan", "updates=51"])
def test_a_damaged_link_is_refused(query):
    with pytest.raises(InputError, match=r"cut short|at most 50"):
        Talk(f"lens=practice&{query}")


def test_a_full_link_can_still_be_finished_and_opened():
    tries = ",".join(f"w{n}.0625_{n}_9" for n in np.arange(1000, 1351))
    talk = Talk(f"exercise=7&answers=p1,{tries}")
    for n in range(50):
        answer(talk, "weights", 2000.0625 + n, 2000, 9)
    assert "no room" in talk.notice
    while answer(talk, "reveal")["asking"]:
        pass
    assert title(Talk(shared(talk))) == "Finished, with answers shown"


def test_a_dragged_trial_line_is_undone_and_redone_whole():
    talk = Talk("preset=book&lens=trial")

    def line():
        return talk.payload["run"]["weights"].tolist()[:3]

    opening = line()
    for b in (-1, -2):
        talk.act("line", values=[1, 1, b], gesture=5)
    talk.act("line", values=[0, 1, -2])
    talk.act("adopt")
    talk.send("undo")
    assert talk.settings.start is None
    for kind, wanted in (("undo", [1, 1, -2]), ("undo", opening), ("redo", [1, 1, -2])):
        assert (talk.send(kind)["lens"], line()) == ("trial", wanted)


def control_names(talk):
    return [control.name for control in leaves(sidebar(talk.visitor))]


def test_only_the_setter_has_the_setters_controls():
    setter = Talk("preset=book")
    setter.use("activity", "practice")
    setter.use("practice", "own")
    assert {"practice", "updates"} <= set(control_names(setter))
    assert control_names(Talk(setter.message["address"])) == ["activity", "language"]


def test_the_setter_is_told_of_an_exercise_that_is_over_at_once():
    talk, warned, short = Talk("preset=book&textbook=hagan"), [], []
    talk.use("activity", "practice")
    for number in range(1, 31):
        talk.act("exercise", values=[number])
        points = talk.visitor.scene.points
        sets, _ = reference.course(points.X, points.y, 3, 1, "cyclic", "positive", False, True)
        short.append(len(sets) <= 2)
        warned.append("short" in control_names(talk))
    assert warned == short
    assert any(short)
