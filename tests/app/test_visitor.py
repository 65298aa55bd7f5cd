"""Settings, lessons and activities lose no work, and say so when they must set some aside."""

import base64
import re

import pytest
from talk import Talk, unpack

from perceptron_app.controls import Control
from perceptron_app.results import result
from perceptron_app.results.budget import most_updates, update_limit
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import ABOUT
from perceptron_app.scene.value import Scene
from perceptron_app.session.sidebar import sidebar
from perceptron_core import Report, novikoff


def test_start_survives_new_data_and_the_bias_and_the_form():
    talk = Talk("preset=clusters&start=1,-2,0.5")
    talk.use("size", 50)
    talk.upload(b"a,b,label\n1,2,1\n3,4,-1\n")
    assert (talk.settings.start, talk.notice) == ((1, -2, 0.5), "")
    for on in (False, True):
        talk.use("bias", on)
        assert talk.settings.start == (1, -2, 0.5)
    for name, away, back, meanwhile in [
        ("form", "rbf", "primal", None),
        ("preset", "space", "xor", None),
    ]:
        notices = talk.message["notice"][0]
        assert talk.use(name, away)["notice"][0] == notices + 1
        assert talk.settings.start == meanwhile
        talk.use(name, back)
        assert talk.settings.start == (1, -2, 0.5)
    talk.use("start", "")
    talk.use("bias", False)
    assert talk.settings.start is None


def test_losing_picks_or_a_kernel_is_announced():
    talk = Talk("preset=book&picks=0,2")
    talk.use("order", "first")
    assert talk.settings.picks == (0, 2)
    talk.use("eta", "0.5")
    assert "picks are gone" in talk.notice
    talk.use("form", "rbf")
    talk.upload(b"a,label\n" + b"1,1\n2,-1\n" * 1_001)
    assert "need the primal form" in talk.notice


def test_every_setting_with_a_control_has_one_that_works():
    def leaves(controls: list[Control]):
        return [leaf for it in controls for leaf in (leaves(it.parts) if it.parts else [it])]

    for name, about in ABOUT.items():
        talk = Talk("preset=book&" + "=".join(about.needs or ()))
        control = next((it for it in leaves(sidebar(talk.visitor)) if it.name == name), None)
        if about.control:
            before = getattr(talk.settings, name)
            other = {
                "text": {"start": "1, 2, 3"}.get(name, "3"),
                "number": 3,
                "switch": not before,
            }
            talk.use(name, other.get(control.kind, control.options and control.options[-1][0]))
            assert getattr(talk.settings, name) != before


def test_the_menus_overlap_overlaps_and_old_links_keep_their_points():
    talk = Talk()
    talk.use("preset", "overlap")
    points = talk.visitor.scene.points
    assert novikoff(points.X, points.y).separable is False
    assert Talk(talk.message["address"]).rows == talk.rows != Talk("preset=overlap").rows


def test_edits_made_in_a_lesson_leave_the_visitors_points_alone():
    talk = Talk()
    talk.send("add", x=[2, 3.5], label=1)
    own = talk.rows
    talk.use("activity", "lesson:oscillation")
    talk.send("clear")
    talk.use("leave")
    assert talk.rows == own


def test_going_on_reaches_a_stated_end():
    wide = Scene(Points.of([[0.5] * 200] * 50_000, [1] * 50_000))
    assert 0 < update_limit(wide) < most_updates(wide) < 10_000
    talk = Talk("preset=noisy")
    talk.batch([{"kind": "go on"}] * 5)
    assert update_limit(talk.visitor.scene) == most_updates(talk.visitor.scene) == 200_000


def test_standardising_is_offered_when_scale_makes_the_bound_huge():
    talk = Talk()
    talk.upload(b"a,b,label\n18,3700,1\n19,3900,1\n14,5000,-1\n15,3800,-1")
    assert "scale makes the bound huge" in talk.payload["verdict"]["scaleHint"]
    talk.send("standardise")
    assert talk.payload["verdict"]["scaleHint"] is None
    assert talk.payload["verdict"]["bound"] < 100


def test_with_neither_proof_the_verdict_is_undecided(monkeypatch):
    monkeypatch.setattr(result, "report_on", lambda *_: Report(None, 1.0, 0))
    talk = Talk("preset=noisy&max_updates=13&lens=oscillation")
    verdict = talk.payload["verdict"]
    assert (verdict["title"], verdict["boundText"]) == ("Undecided", "bound unknown")
    assert "neither proved nor ruled out" in talk.lens["note"]


def test_a_very_wide_kernel_claims_no_cycle():
    verdict = Talk("preset=xor&kernel=rbf&sigma=10000").payload["verdict"]
    assert verdict["tone"] != "bad"
    assert verdict["boundText"] != "no bound"


def test_where_rounding_would_decide_the_verdict_says_so():
    verdict = Talk("preset=xor&kernel=rbf&sigma=1e-6").payload["verdict"]
    assert (verdict["title"], verdict["canGoOn"]) == ("Rounding would decide", False)


def test_a_tried_line_is_in_the_address_and_every_download():
    talk = Talk("preset=book&lens=trial")
    talk.act("line", values=["1/2", 1, "−3"])
    assert "no exact decimal" in talk.act("line", values=["1/3", 1, 1])["notice"][1]
    reopened, replay = (
        Talk("preset=xor"),
        re.findall(rb'"([\w+/=]+)"\);', talk.download("html"))[-1],
    )
    reopened.upload(talk.download("scene"))
    shown = [
        Talk(talk.message["address"]).payload,
        reopened.payload,
        unpack(unpack(base64.b64decode(replay))[1]),
    ]
    assert [payload["run"]["weights"].tolist() for payload in shown] == [[0.5, 1, -3]] * 3
    assert b"start=[0.5, 1, -3]" in talk.download("python")


def test_the_offline_player_of_you_choose_stops_at_the_picks():
    talk = Talk("preset=book&lens=choose")
    talk.act("pick", point=talk.ids[1])
    replay = re.findall(rb'"([\w+/=]+)"\);', talk.download("html"))[-1]
    assert unpack(unpack(base64.b64decode(replay))[1])["run"]["picks"].tolist() == [1]


def test_an_error_in_a_table_leaves_the_menu_that_would_mend_it():
    wide = "\n".join(
        ",".join([*(f"{row}.{n}" for n in range(800)), "ab"[row % 2]]) for row in range(4)
    )
    talk = Talk()
    preview = talk.upload(wide.encode(), "preview")
    assert (preview["state"], "784" in preview["error"]) == ("unusable", True)
    assert "features" in [control["name"] for control in preview["controls"]]
    assert talk.ask("import", wish="use", choices={"features": ["x1", "x2"]})["state"] == "used"
    assert talk.rows[1] == [1.0, 1.1, -1]


@pytest.mark.parametrize(
    ("typed", "notice"),
    [("-1", "“Most epochs” must be at least 0."), ("1.5", "“Most epochs” must be a whole number.")],
)
def test_a_refused_setting_is_named_by_its_label(typed, notice):
    talk = Talk()
    talk.use("max_epochs", typed)
    assert talk.notice == notice
