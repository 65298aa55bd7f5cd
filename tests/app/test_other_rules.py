"""The perceptron's relatives and students' code, as the page words and plays them."""

import re

import numpy as np
import pytest
from in_player import evaluate, page_of
from students import B_STEP, LOOP, SLIPS, TEST, YIELD, changed, only_returning
from talk import Talk

from perceptron_app.learners.own import OwnLearner
from perceptron_app.lenses import LENSES
from perceptron_core import train
from perceptron_core.checking.slips import saying
from perceptron_core.relatives import RULES, Rule
from perceptron_core.support.errors import Message

LINES = "steps.map((k) => arithmetic(model, k).map(lineText))"
CODE = "lens=steps&picture=code"
BESIDE = """data.values.map((value) =>
  [data.source.split("\\n")[value.line - 1].trim(), valueText(model, value, given)])"""
PASSIVE_AGGRESSIVE = changed(
    {
        TEST: "(loss := 1 - y[i] * (w @ X[i] + b)) > 0.01",
        "w += eta": "eta = loss / (X[i] @ X[i] + 1); w += eta",
    }
)


def running(source, query="preset=book"):
    talk = Talk(query, on_site=True)
    talk.send("code", source=source)
    return talk


def own_page(source, query="preset=book"):
    return page_of(query)._replace(learner=OwnLearner(source))


def said(talk):
    return "{title}: {detail}".format(**talk.payload["verdict"])


@pytest.mark.parametrize(
    ("query", "words", "bound"),
    [
        ("preset=book&rule=margin", "Converged after 14 updates: .* above μ", 126),
        ("preset=book&rule=margin&eta=0.01", "Converged after 458 updates", 1017),
        ("preset=book&rule=margin&max_updates=3", "Separable, but not finished", 126),
        ("preset=xor&rule=margin", "Not separable.* never ends", None),
        ("preset=book&rule=logistic&eta=0.5", "The last line separates.* epoch 50", None),
        ("preset=book&rule=adaline&eta=0.01&max_epochs=2", "1 of 3: A line .* exists", None),
        ("preset=xor&rule=adaline", "Wrong at the end.* No line has", None),
    ],
)
def test_a_relatives_verdict_is_true_of_it(query, words, bound):
    talk = Talk(query)
    assert re.search(words, said(talk))
    assert talk.payload["verdict"]["bound"] == pytest.approx(bound)


def test_a_new_rule_is_not_lent_the_margin_perceptrons_theory(monkeypatch):
    monkeypatch.setitem(RULES, "new", Rule(RULES["margin"].learner, Message("New")))
    for query in ("preset=book&rule=new", "preset=book&rule=new&max_updates=3"):
        talk = Talk(query)
        assert talk.payload["verdict"]["bound"] is None
        assert re.match("Converged after 14 updates: $|Separable.* update 3.$", said(talk))


@pytest.mark.parametrize("preset", ["book", "iris", "xor"])
@pytest.mark.parametrize("eta", ["3", "1e49"])
def test_a_blow_up_names_an_eta_that_is_safe_and_shows_no_nan(preset, eta):
    query = f"preset={preset}&rule=adaline&eta="
    talk = Talk(query + eta)
    safe = re.fullmatch(r"The weights blew up: .* η = (\S+) is safe\.", said(talk))[1]
    assert np.abs(Talk(query + safe).payload["run"]["weights"]).max() < 10
    shown = str(evaluate(LINES, [page_of(query + eta)])) + talk.download("csv").decode()
    assert not re.search("nan|inf", shown, re.IGNORECASE)


def test_another_rule_is_not_given_the_books_formula():
    pages = [
        page_of("preset=book&rule=adaline&eta=0.01"),
        own_page(changed({B_STEP: "pass"})),
        own_page(changed({YIELD: "yield w, b"})),
        own_page(only_returning(LOOP)),
    ]
    assert [lines[1] for lines in evaluate(LINES, pages)] == [
        [
            "Update 1 uses point 1: x = (3, 3), y = +1",
            "y(w·x + b) = 1×(0×3 + 0×3 + 0) = 0",
            "w: (0, 0) → (0.03, 0.03)",
            "b: 0 → 0.01",
        ],
        [
            "Update 1 uses point 1: x = (3, 3), y = +1",
            "y(w·x + b) = 1×(0×3 + 0×3 + 0) = 0 ≤ 0",
            "w: (0, 0) → (1.5, 1.5)",
            "b: 0 → 0",
        ],
        ["Update 1", "w: (0, 0) → (1.5, 1.5)", "b: 0 → 0.5", "\u00a0"],
        ["What your code returned", "w: (0, 0) → (0.5, 0.5)", "b: 0 → −1.5", "\u00a0"],
    ]


@pytest.mark.parametrize(
    ("query", "beside"),
    [
        (
            "preset=book",
            {
                "for i in range(len(X)):": "i = 2",
                "if y[i] * (w @ X[i] + b) <= 0:": "y(w·x+b) = −7",
                "w = w + eta * y[i] * X[i]": "w = (2, 2)",
                "b = b + eta * y[i]": "b = 0",
            },
        ),
        ("preset=book&form=dual&eta=0.1", {"alpha[i] = alpha[i] + eta": "α = (0.1, 0, 0.1)"}),
        ("preset=book&order=first", {"wrong = y * scores <= 0": "wrong: 1"}),
        ("preset=book&rule=adaline&eta=0.01", {"b = b + eta * error": "b = 0.0178"}),
    ],
)
def test_the_code_has_the_steps_values_beside_it(query, beside):
    [pairs] = evaluate(BESIDE, [page_of(f"{query}&{CODE}")], given=2)
    assert beside.items() <= dict(pairs).items()


def test_a_students_own_names_are_used():
    source = changed({YIELD: "yield theta.copy(), b", "w ": "theta "})
    [pairs] = evaluate(BESIDE, [own_page(source, f"preset=book&{CODE}")], given=2)
    assert {text for _, text in pairs} == {"theta = (1, 1)", "b = 0", ""}


@pytest.mark.parametrize(
    "settings",
    [
        "eta=0.1",
        "form=dual",
        "textbook=raschka",
        "tie=negative&order=first",
        "order=random&seed=3",
        "start=1,-2,0.5",
        "picks=0,2,2,2,1",
        *(f"rule={rule}&max_updates=30" for rule in RULES),
    ],
)
def test_the_listed_code_gives_the_same_run_when_it_is_run_unchanged(settings):
    talk = Talk(f"preset=book&{settings}&{CODE}", on_site=True)
    before, source = talk.payload["run"]["weights"], talk.lens["data"]["source"]
    first, last = talk.lens["data"]["function"]
    assert last - first < 20
    talk.send("code", source=source)
    assert talk.lens["data"]["own"]
    assert talk.payload["run"]["weights"][: len(before)] == pytest.approx(before)
    if "rule" not in settings:
        assert "Every update is the perceptron's." in said(talk)


@pytest.mark.parametrize(("slip", "_", "changes"), SLIPS)
def test_a_slip_is_named_and_its_first_wrong_update_is_marked(slip, _, changes):
    talk = running(changed(changes), "preset=and")
    assert str(saying(slip)) in said(talk)
    assert talk.payload["verdict"]["bound"] is None
    # It leaves the right run first, but passing over a point is only another order, not yet wrong.
    points, run = talk.visitor.scene.points, talk.payload["run"]
    right, theirs = train(points.X, points.y, eta=0.5).weights, run["weights"].reshape(-1, 3)
    same = [(ours == other).all() for ours, other in zip(right, theirs, strict=False)]
    first = [*same, False].index(False)
    departure = run["other"]["departure"]
    assert first <= int(re.search(r"\d+", departure["label"])[0]) <= first + 2
    assert (bool(departure["slip"]), departure["step"] < len(theirs)) == (True, True)


def test_a_rule_that_differs_on_purpose_is_not_called_wrong():
    talk = running(PASSIVE_AGGRESSIVE)
    departure = talk.payload["run"]["other"]["departure"]
    assert (departure["label"], departure["slip"]) == ("Differs from update 2", "")
    assert talk.payload["verdict"]["tone"] == "good"
    assert "perceptron's" not in said(talk)


def test_right_steps_in_a_loop_that_never_ends_are_told_so():
    talk = running(changed({"for epoch in range(100)": "while True", "break": "pass"}))
    assert re.match("Converged after 7 updates: The loop went on for ever", said(talk))


def test_code_with_another_tie_rule_is_not_blamed_for_points_on_the_line():
    talk = running(changed({TEST: "(w @ X[i] + b >= 0) != (y[i] > 0)"}), "preset=and")
    assert said(talk).startswith("It ends with points on the line")
    assert talk.payload["run"]["other"]["departure"] is None


def test_leaving_b_alone_is_no_slip_where_the_scene_does_so_too():
    talk = running(changed({B_STEP: "pass"}), "preset=book&bias=0&max_updates=9")
    assert (talk.payload["run"]["other"]["departure"], "left b" in said(talk)) == (None, False)


def test_code_that_starts_at_zero_is_not_shown_with_the_scenes_start():
    talk = running(LOOP, "preset=book&start=1,-2,0.5")
    assert talk.payload["run"]["weights"][:3].tolist() == [0, 0, 0]
    assert talk.payload["run"]["other"]["departure"] is None


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        (changed({"b = 0": "b = 1 / 0"}), "ZeroDivisionError.* line 5: b = 1 / 0", 5),
        (changed({"b = 0": "b = = 0"}), "SyntaxError.* line 5: b = = 0", 5),
        (changed({"b = 0": "b = input()"}), "EOFError.* line 5", 5),
        (changed({"b = 0": "raise SystemExit"}), "SystemExit, on line 5", 5),
        (changed({"b = 0": "while True: pass"}), "stuck in a loop", None),
        (changed({YIELD: "yield w"}), "where w should be 2 numbers", None),
        (changed({"w += eta": "w += np.nan"}), "blew up", None),
        ("while True: pass", "went on for ever", None),
        ("", "no function that takes", None),
        ("\0", "null bytes", None),
    ],
)
def test_broken_code_gets_a_reason_and_its_own_line(source, words, line):
    talk = running(source, f"preset=book&{CODE}")
    assert re.search(words, said(talk))
    assert (talk.notice, talk.lens["data"]["failedAt"]) == ("", line)


@pytest.mark.parametrize(
    "source", [changed({YIELD: "yield w, b"}), only_returning(LOOP), PASSIVE_AGGRESSIVE, "1 / 0"]
)
def test_every_picture_and_download_is_made_or_refused_in_words(source):
    talk = running(source, "preset=book&visits=1&holdout=0.3")
    talk.visitor.page.payload(*LENSES.values())
    downloads = talk.ask("share", page="http://lab/", step=0)["downloads"]
    for name in {each["name"] for each in downloads} - {"gif"}:
        assert talk.download(name)
    assert "python" not in str(downloads)


@pytest.mark.parametrize("rule", RULES)
def test_a_relatives_table_lists_its_updates_as_the_page_does(rule):
    talk = Talk(f"preset=book&rule={rule}&visits=1")
    header, *rows = talk.download("csv").decode("utf-8-sig").splitlines()
    assert (header[:8], len(rows)) == ("k,point,", len(talk.payload["run"]["picks"]) + 1)


def test_a_server_refuses_code_from_the_browser(tmp_path):
    witness = tmp_path / "ran"
    talk = Talk()
    for more in ({}, {"wasRunning": True}, {"wasRunning": False}):
        talk.send("code", source=f"open({str(witness)!r}, 'w').close()\n{LOOP}", **more)
        assert "runs no code from a browser" in talk.notice
        assert talk.visitor.learner is None
    assert not witness.exists()
    running(f"open({str(witness)!r}, 'w').close()\n{LOOP}")
    assert witness.exists()


def test_no_link_or_scene_file_carries_code_and_share_says_so():
    plain, talk = Talk(), running(LOOP)
    shared, usual = (it.ask("share", page="http://lab/", step=0) for it in (talk, plain))
    assert (shared["link"], talk.download("scene")) == (usual["link"], plain.download("scene"))
    assert talk.message["address"] == plain.message["address"]
    assert ["never your code" in it["note"] for it in (shared, usual)] == [True, False]


def test_code_that_was_stopped_stays_on_show_to_be_mended():
    talk = Talk(f"preset=book&{CODE}", on_site=True)
    talk.batch([{"kind": "code", "source": "raise KeyboardInterrupt"}], stopped=True)
    assert (talk.payload["run"], talk.lens["data"]["source"]) == (None, "raise KeyboardInterrupt")


def test_the_code_runs_on_each_edit_and_waits_in_the_menu():
    talk = running(LOOP, "preset=book&rule=adaline")
    assert list(talk.payload["inForce"]) == ["code"]
    talk.send("add", x=[0, 5], label=-1)
    points = talk.visitor.scene.points
    wanted = train(points.X, points.y, eta=0.5).weights.ravel().tolist()
    assert talk.payload["run"]["weights"].tolist() == wanted
    assert not talk.use("form", "rbf")["codeRuns"]
    assert talk.use("form", "own")["codeRuns"]
    assert not talk.send("code", source=None)["codeRuns"]
