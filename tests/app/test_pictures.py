"""Pictures as units: their link keys, their needs, what is built when, and what they say."""

import json
from dataclasses import replace

import numpy as np
import pytest
from in_player import page_of
from talk import Talk, unpack

from perceptron_app.activities import ALL_LENSES
from perceptron_app.lenses import LENSES
from perceptron_app.lenses.base import Act
from perceptron_app.lenses.pictures.lift import Lift
from perceptron_app.player.assets import PLAYER
from perceptron_app.results.result import result_of
from perceptron_app.scene.links import read_link
from perceptron_app.session.places import open_link, view_query
from perceptron_app.session.visitor import Visitor
from perceptron_app.text.i18n import Translator
from perceptron_core import InputError, novikoff, train


def states(lens):
    return {key: picture["state"] for key, picture in lens["pictures"].items()}


def choose(visitor, key, *values):
    visitor.lens.act(visitor, Act(kind="act", lens=visitor.lens.name, action=key, values=values))


def test_only_a_picture_other_than_the_first_is_in_the_link():
    visitor = Visitor()
    open_link(visitor, "preset=book&lens=loss&picture=distance&point=2")
    assert set(view_query(visitor).split("&")) == {"lens=loss", "picture=distance", "point=2"}
    choose(visitor, "picture", "curves")
    choose(visitor, "point")
    assert view_query(visitor) == "lens=loss"
    assert visitor.lens == LENSES["loss"]


@pytest.mark.parametrize(("key", "value"), [("picture", "lift"), ("point", 0), ("colour", 1)])
def test_a_choice_that_the_lens_lacks_is_refused_by_name(key, value):
    visitor = Visitor()
    open_link(visitor, "preset=book")
    with pytest.raises(InputError, match=key):
        choose(visitor, key, value)


@pytest.mark.parametrize("name", ["origin", "xor-lifted", "circles-lifted"])
def test_the_pictures_presets_converge(name):
    result = result_of(read_link(f"preset={name}").scene)
    assert (result.run.outcome, result.run.problem.bias) == ("converged", name != "origin")


def test_a_presets_axes_are_translated():
    assert Talk("preset=iris&lang=zh").payload["points"]["axes"][0] == "花萼长度（厘米）"


def test_every_picture_has_its_script_and_every_script_its_picture():
    scripts = {it.script for lens in ALL_LENSES.values() for it in lens.pictures.values()}
    files = [*PLAYER.glob("pictures/*.js"), *PLAYER.glob("activities/*.js")]
    assert scripts == {path.relative_to(PLAYER).as_posix() for path in files}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"lens": "proof", "picture": "bound"}, "lens=proof&to_bound=1"),
        ({"lens": "oscillation", "picture": "uses"}, "lens=dual&picture=alpha"),
    ],
)
def test_a_merged_pictures_old_key_opens_it_from_a_link_or_a_file(old, new):
    linked, filed = Talk("preset=book&lens={lens}&picture={picture}".format(**old)), Talk()
    saved = json.loads(filed.download("scene"))
    saved |= {"lens": old["lens"], "activity": {"picture": old["picture"]}}
    filed.upload(json.dumps(saved).encode())
    for talk in (linked, filed):
        assert (view_query(talk.visitor), talk.lens["state"], talk.notice) == (new, "built", "")


def test_hide_stays_in_the_link_until_the_answer_is_shown():
    talk = Talk("preset=book&lens=dual&hide=1")
    talk.act("picture", values=["gram"])
    assert ("hide=1" in talk.message["address"], talk.lens["answer"]) == (True, "Show the row")
    talk.act("hide")
    assert "hide" not in talk.message["address"]


def test_only_the_open_picture_is_built_and_those_that_cost_nothing(monkeypatch):
    monkeypatch.setattr(Lift, "build", lambda *_: pytest.fail("it is closed"))
    talk = Talk("preset=book&lens=dual&picture=gram")
    assert states(talk.payload["lenses"]["dual"]) == {
        "table": "closed", "alpha": "closed", "gram": "built", "lift": "closed"
    }  # fmt: skip
    assert states(Talk().payload["lenses"]["steps"])["neuron"] == "built"


def test_the_offline_player_gets_every_picture():
    lenses = unpack(page_of("preset=book").payload(*LENSES.values()))["lenses"]
    assert lenses.keys() == LENSES.keys()
    assert {state for lens in lenses.values() for state in states(lens).values()} == {"built"}


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("preset=empty", "Add some points"),
        ("preset=xor&kernel=rbf", "has no coordinates"),
        ("preset=xor&kernel=rbf&lens=oscillation&picture=pocket", "has no coordinates"),
        ("preset=xor&kernel=rbf&lens=weights", "has no coordinates"),
        ("preset=clusters&size=2001&lens=dual", "at most 2,000"),
        ("preset=clusters&size=2001&lens=dual&picture=lift", "at most 2,000"),
        ("preset=book&start=1,1,1&lens=dual&picture=gram", "must be zero"),
        ("preset=space&lens=dual&picture=lift", "exactly two features"),
        ("preset=space&lens=trial", "exactly two features"),
        ("preset=book&form=dual&lens=trial", "primal form"),
        ("preset=space&lens=weights", "This run has 4"),
        ("preset=xor&lens=weights&picture=cone", "no cone to look at"),
        ("preset=xor&lens=weights&picture=svm", "no gap to widen"),
        ("preset=origin&lens=weights&picture=svm", "bias to be learned"),
        ("preset=space&lens=network", "exactly two features"),
        ("preset=xor&kernel=rbf&lens=network", "primal form"),
        ("preset=clusters&size=2001&lens=network", "at most 2,000"),
        ("preset=empty&lens=network", "Add some points"),
        ("preset=book&order=batch&lens=proof", "one mistake at a time"),
        ("preset=negnevitsky&lens=proof", "fixed threshold"),
        ("preset=xor&kernel=rbf&sigma=10000&lens=proof", "too hard to compute"),
        ("preset=xor&lens=proof", "No line has every point"),
        ("preset=book&bias=0&lens=proof", "No line through the origin"),
        ("preset=book&bias=0&lens=experiment", "No line through the origin"),
        ("preset=book&bias=0&tie=positive&lens=experiment", "No line through the origin"),
        ("preset=book&bias=0&start=0,0,1&lens=experiment", "No line with this threshold"),
        ("preset=xor&kernel=polynomial&degree=1&lens=experiment", "With this kernel"),
    ],
)
def test_a_picture_that_cannot_be_true_says_why(link, reason):
    picture = Talk(link).lens
    assert (picture["state"], picture["data"]) == ("refused", None)
    assert reason in picture["note"]


def test_experiments_run_where_only_a_tie_rule_lets_the_run_end():
    talk = Talk("preset=book&bias=0&tie=positive&lens=experiment")
    talk.upload(b"x1,x2,label\n1,0,1\n-1,0,1\n0,-1,-1")
    assert talk.lens["state"] == "built"


def test_pictures_of_the_books_rule_refuse_another():
    result = result_of(read_link("preset=book").scene)
    points = result.scene.points
    result = replace(result, run=train(points.X, points.y, rule="adaline", eta=0.01, max_epochs=2))
    refused = set()
    for picture in (it for lens in LENSES.values() for it in lens.pictures.values()):
        try:
            picture.check(result)
        except InputError:
            refused.add(picture.name)
        else:
            picture.build(result, Translator())
    proof, dual = {"chain", "margin", "derivation"}, {"dual_table", "alpha", "gram"}
    assert refused == {"vectors", "space", "cone"} | proof | dual


@pytest.mark.parametrize("link", ["clusters&size=2001", "book&start=1,-2,3&eta=0.5", "negnevitsky"])
def test_hard_points_need_no_dual_form(link):
    page = page_of(f"preset={link}&lens=dual&picture=alpha")
    run, data = page.result().run, Talk(f"preset={link}&lens=dual&picture=alpha").lens["data"]
    alpha = data["multiples"][run.hits]
    assert run.weights[0, :-1] + (alpha * run.problem.y) @ run.problem.X == pytest.approx(run.w)


@pytest.mark.parametrize(
    ("link", "said", "unsaid"),
    [
        ("book&textbook=mitchell&lens=dual", "αᵢ is 2η times", "is η"),
        ("hagan&lens=dual", "the number of updates", "η"),
        ("xor&lens=dual&picture=lift", "green curve", "kernel"),
        ("noisy&max_updates=20&lens=dual&picture=lift", "Drag to turn", "green"),
        ("schoolyard&holdout=0.2&lens=predict", "hollow points", "not drawn"),
        ("space&holdout=0.2&lens=predict", "hollow points", "Click"),
        ("space&size=9&kernel=rbf&holdout=0.2&lens=predict", "not drawn", "hollow"),
        ("many&holdout=0.2&lens=predict", "Type a spot", "hollow"),
        ("xor&lens=oscillation", "(0.5, 0.5) lies in both hulls", "apart"),
        ("book&lens=oscillation", "hulls are apart", "witness"),
        ("book&rule=adaline&lens=oscillation", "hulls are apart", "must end"),
        ("xor&rule=logistic&lens=oscillation", "lies in both hulls", "never settles"),
        ("xor&bias=0&lens=weights", "the cone of solutions is empty", "green"),
    ],
)
def test_a_note_speaks_only_of_what_is_there(link, said, unsaid):
    note = Talk(f"preset={link}").lens["note"]
    assert (said in note, unsaid in note) == (True, False)


@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
def test_predict_explains_just_when_its_training_error_differs_from_the_mistakes(tie):
    talk = Talk(f"preset=and&tie={tie}&lens=predict")
    wrong = np.bitwise_count(talk.payload["run"]["wrong"])
    differs = (talk.lens["data"]["training"]["last"] != wrong).any()
    assert differs == ("A score of 0 predicts +1" in talk.lens["data"]["caveat"])
    assert differs == (tie == "mistake")


@pytest.mark.parametrize(
    ("bias", "radius"),
    [(1, "max √(K(x, x) + 1) ≈ 3.162"), (0, "max √K(x, x) = 3")],
)
def test_a_kernels_radius_has_the_bias_in_its_formula(bias, radius):
    talk = Talk(f"preset=xor&kernel=polynomial&bias={bias}&lens=proof&picture=margin")
    assert talk.lens["data"]["definitions"][0] == f"R = max ‖x̂‖ = {radius}"


@pytest.mark.parametrize("link", ["book", "and&textbook=raschka&eta=0.1&start=0.3,-0.2,0.5"])
def test_the_derivation_has_each_steps_numbers(link):
    run = page_of(f"preset={link}").result().run
    parts = Talk(f"preset={link}&lens=proof&picture=derivation").lens["data"]["parts"]
    lines = [line for part in parts for line in part["lines"]]
    X, y, eta = run.problem.X, run.problem.y, float(run.problem.rate)
    Z = np.column_stack([X, np.ones(len(X))]) * y[:, None]
    best = novikoff(X, y).w_opt
    gain, growth = eta * (Z @ best).min(), eta**2 * (Z**2).sum(axis=1).max()
    for k in range(1, run.updates + 1):
        start, old, new = run.weights[[0, k - 1, k]]
        z = eta * Z[run.picks[k - 1]]
        floor, ceiling = start @ best + k * gain, start @ start + k * growth
        wanted = [old @ best, z @ best, new @ best, old @ best, gain, old @ best + gain, floor]
        wanted += [old @ old, 2 * old @ z, z @ z, new @ new, old @ old, growth, old @ old + growth]
        wanted += [ceiling, floor, np.sqrt(ceiling), k]
        shown = [values[k] for line in lines for values in (*line["terms"], line["right"])]
        assert shown[:-1] == pytest.approx(wanted, abs=1e-9)


def test_a_line_that_is_tried_keeps_a_fixed_threshold_and_its_place():
    talk = Talk("preset=negnevitsky&lens=trial")
    talk.act("line", values=[2, 2, -3])
    assert talk.payload["run"]["weights"].tolist() == [0.133, 0.133, -0.2]
    assert talk.payload["verdict"]["title"] == "Your line separates them"


def test_a_typed_threshold_is_read_as_the_book_writes_it():
    talk = Talk("preset=and&textbook=negnevitsky&lens=trial")
    talk.act("typed", values=["1", "1", "1.5"])
    assert talk.payload["run"]["weights"].tolist() == [1, 1, -1.5]
