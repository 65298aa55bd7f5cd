"""Saved links and files must open, whole, in every release. Add to frozen/, but never edit it."""

import hashlib
import json
from pathlib import Path

import pytest

from perceptron_app.homework.exercises import exercise
from perceptron_app.results.result import result_of
from perceptron_app.scene.files import Saved, read_scene
from perceptron_app.scene.links import read_link
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.value import Scene
from perceptron_app.scene.view import View
from perceptron_app.session.places import open_link
from perceptron_app.session.visitor import Visitor

FROZEN = Path(__file__).parent / "frozen"
LINKS = json.loads((FROZEN / "links-v1.json").read_text())
SCENE = Scene(
    Points.of(
        [[0.1, 0.30000000000000004], [-2.5, 1e-7], [3, 4], [1, -1]],
        [1, -1, 1, -1],
        ("高度", "<b>x</b>"),
        ("yes", "no"),
    ),
    Settings(eta=0.3, order="random", seed=5, start=(1, -2, 0.5), picks=(0,), max_updates=500),
)


def test_a_version_1_file_and_link_open_whole():
    link = read_link(LINKS["own"])
    assert (link.scene, link.view.lens, link.step) == (SCENE, "loss", 2)
    assert read_scene((FROZEN / "scene-v1.json").read_bytes()) == Saved(SCENE, "loss", 2)


@pytest.mark.parametrize("query", LINKS["presets"])
def test_a_link_to_a_preset_keeps_its_points_and_run(query):
    scene = read_link(query).scene
    facts = [
        scene.points.X.tolist(),
        scene.points.y.tolist(),
        list(result_of(scene).run.picks[:50]),
    ]
    assert hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16] == LINKS["presets"][query]


def test_a_random_order_and_an_exercise_keep_their_draws():
    assert list(result_of(SCENE).run.picks) == [0, 3, 3, 3, 3, 2, 3, 0]
    assert exercise(7).X.tolist() == [[1, -2], [3, 4], [-3, -2], [3, -1]]


@pytest.mark.parametrize(
    ("query", "view", "activity"),
    [
        ("lesson=dual&card=2&lang=zh", View(lens="dual", lang="zh", lesson="dual", card=2), {}),
        ("exercise=7&solved=2&lens=practice", View(lens="practice"), {"exercise": 7, "solved": 2}),
        ("exercise=7", View(lens="practice"), {"exercise": 7, "solved": 0}),
        (
            "trial=1,-2,0.5&present=1&lens=trial&v=1&preset=xor",
            View(lens="trial", present=True),
            {"trial": (1, -2, 0.5)},
        ),
    ],
)
def test_a_version_1_link_keeps_its_view(query, view, activity):
    visitor = Visitor()
    open_link(visitor, query)
    assert (visitor.view, visitor.lens.model_dump(exclude={"textbook"})) == (view, activity)
