"""Edits arrive once, reach the point that was seen, or are refused aloud."""

import gc
import random
import weakref

import pytest
from talk import Talk

from perceptron_app.lenses.pictures.curves import Curves
from perceptron_app.scene.links import read_link
from perceptron_app.scene.points import Points

BOOK = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
ADD = {"kind": "add", "x": [2, 3.5], "label": 1, "gesture": 1}


@pytest.fixture
def talk():
    return Talk()


def test_an_edit_sent_twice_is_applied_once(talk):
    talk.batch([ADD], first=1)
    assert talk.batch([ADD, ADD | {"gesture": 2}], first=1)["acknowledged"] == 2
    assert len(talk.rows) == 5


def test_edits_for_another_session_are_ignored(talk):
    talk.channel.receive({"session": "gone", "first": 1, "edits": [ADD]})
    assert talk.rows == BOOK


@pytest.mark.parametrize(
    "edit",
    [
        None,
        "add",
        {"kind": "explode"},
        *(ADD | {"x": x} for x in ([1], [float("nan"), 1], [1e99, 1], [10**400, 1])),
        *(ADD | {"x": [text, 1]} for text in ("one", "\ud800")),
        ADD | {"label": 0},
        ADD | {"extra": 1},
        {"kind": "erase", "point": 3, "gesture": 9},
        {"kind": "undo"},
        {"kind": "act", "lens": "trial", "action": "line", "values": [1, 2, 3]},
        {"kind": "act", "lens": "steps", "action": "line"},
        {"kind": "control", "name": "preset", "value": "nope"},
        {"kind": "control", "name": "size", "value": 9},
        {"kind": "control", "name": "seed", "value": 9},
        {"kind": "control", "name": "eta", "value": ["1"]},
        {"kind": "export", "name": "../secret", "step": 0},
        {"kind": "export", "name": "gif", "step": 0, "frames": ["bm90IGEgcGljdHVyZQ=="]},
        {"kind": "restore", "query": "", "kept": "[]"},
    ],
    ids=ascii,
)
def test_a_malformed_edit_is_refused_and_the_next_one_lands(talk, edit, caplog):
    message = talk.batch([edit, ADD])
    assert (message["acknowledged"], message["notice"][0], caplog.text) == (2, 1, "")
    assert talk.rows == [*BOOK, [2, 3.5, 1]]


@pytest.mark.parametrize(
    "batch", [None, [], {"first": 1}, {"session": "", "first": 0, "edits": []}]
)
def test_a_malformed_batch_is_refused(talk, batch):
    talk.channel.receive(batch)
    assert "did not understand" in talk.hear()["notice"][1]


def test_an_edit_follows_its_point_as_positions_shift(talk):
    first, second, third = talk.ids
    talk.send("erase", point=first)
    talk.send("retype", point=second, feature=1, text="−0,5")
    assert talk.rows == [[4, -0.5, 1], [1, 1, -1]]
    talk.send("erase", point=first)
    assert (len(talk.rows), talk.notice) == (2, "That point is no longer there.")
    talk.use("preset", "xor")
    assert talk.send("flip", point=third)["notice"][0] == 2


@pytest.mark.parametrize("seed", range(5))
def test_edits_made_on_a_stale_picture_survive_restarts(seed):
    """Each point has its own x₁, so a dictionary is the reference."""
    rng, talk = random.Random(seed), Talk("preset=empty")
    points, seen = {}, []
    for gesture in range(1, 80):
        kind = rng.choice(["add", "add", "erase", "flip", "restart"] if seen else ["add"])
        if kind == "add":
            talk.send("add", x=[gesture, 0], label=1, gesture=gesture)
            points[gesture] = 1
            seen.append(gesture)
        elif kind == "restart":
            address, ids, talk = talk.message["address"], talk.ids, Talk()
            talk.send("restore", query=address, ids=ids)
        else:
            point, notices = rng.choice(seen), talk.message["notice"][0]
            assert talk.send(kind, point=point, gesture=gesture)["notice"][0] == notices + (
                point not in points
            )
            if point in points:
                points[point] *= -1
                points = {key: y for key, y in points.items() if (kind, key) != ("erase", point)}
        assert talk.rows == [[x, 0, y] for x, y in points.items()]


def test_undoing_a_refused_edit_undoes_nothing_else(talk):
    talk.send("flip", point=talk.ids[0])
    talk.send("retype", point=talk.ids[1], feature=0, text="2..5", gesture=-5)
    talk.send("undo", of=-5)
    assert talk.rows[0] == [3, 3, -1]


def test_a_new_edit_ends_redo_and_history_is_bounded(talk):
    assert talk.batch([ADD, {"kind": "undo"}])["canRedo"]
    flips = [{"kind": "flip", "point": talk.ids[0], "gesture": n} for n in range(2, 502)]
    assert not talk.batch(flips)["canRedo"]
    assert len(talk.visitor.history.past) == 100


def test_the_address_follows_every_edit(talk):
    message = talk.batch([ADD, {"kind": "lens", "name": "loss"}, {"kind": "view", "present": True}])
    link = read_link(message["address"])
    assert (link.scene, link.view.lens, link.view.present) == (talk.visitor.scene, "loss", True)


def test_a_payload_that_the_browser_has_is_not_sent_again(talk):
    has = {"revision": talk.message["revision"]}
    assert talk.batch([{"kind": "view", "present": False}], **has)["payload"] is None
    assert talk.batch([ADD], **has)["payload"] is not None


def test_a_run_that_fails_leaves_the_points_a_reason_and_a_way_to_retry(talk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Curves, "build", lambda *_: 1 / 0)
        talk.send("lens", name="loss")
    assert (talk.payload["run"], len(talk.payload["points"]["y"])) == (None, 3)
    assert "division by zero" in talk.payload["verdict"]["detail"]
    talk.send("go on")
    assert (talk.payload["verdict"]["tone"], talk.settings.max_updates) == ("good", None)


def test_a_stopped_batch_is_applied_but_not_run(talk):
    talk.batch([ADD], stopped=True)
    assert (talk.payload["run"], len(talk.rows)) == (None, 4)


def test_nothing_holds_a_big_scene_once_its_visitor_has_gone():
    talk = Talk()
    talk.visitor.use_data(Points.of([[n, 1] * 5 for n in range(3_000)], [1] * 3_000))
    assert talk.hear()["local"]
    points = weakref.ref(talk.visitor.scene.points)
    del talk
    gc.collect()
    assert points() is None
