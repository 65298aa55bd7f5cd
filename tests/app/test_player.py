"""The player's own modules under Node.js, and its formulas against exact references."""

import json
import subprocess
from decimal import Decimal
from pathlib import Path

import numpy as np
import playwright
import pytest
import reference
from catalogue import ROOT

from perceptron_app.lenses import LENSES
from perceptron_app.player import assets
from perceptron_app.player.bundle import bundle
from perceptron_app.protocol import payload
from perceptron_app.protocol.packing import pack
from perceptron_app.scene.links import read_link
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator
from perceptron_core import mistakes_at

# Playwright brings one, so the tests need nothing but Python.
NODE = next((Path(playwright.__file__).parent / "driver").glob("node*"))


def node(*arguments, data=b""):
    done = subprocess.run([NODE, *arguments], input=data, capture_output=True, cwd=ROOT)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


def evaluate(scenes, spots=()):
    pages = [payload.Page(scene, LENSES["points"], Translator()) for scene in scenes]
    cases = [[page.payload(), np.array(spots, dtype=float)] for page in pages]
    answers = json.loads(node("tests/player/evaluate.js", data=pack(cases)))
    return zip((page.result().run for page in pages), answers, strict=True)


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("tests/player/*.test.js")))
def test_the_players_unit_tests_pass(name):
    assert b"fail 0" in node("--test", f"tests/player/{name}")


def test_the_bundle_is_valid_javascript():
    assert node("--check", "--input-type=commonjs", data=assets.scripts()["player.js"]) == b""


@pytest.mark.parametrize(
    "source",
    [
        'import * as b from "./b.js";',
        'import { x as y } from "./b.js";',
        'import { missing } from "./b.js";',
        'import { y } from "./b.js";',
        "import { x } from './b.js';",
        "export default 1;",
        "export let a = 1;",
        "const a = 1;\nexport { a };",
        "const here = import.meta.url;",
        "const a = await 1;",
    ],
)
def test_the_bundler_refuses_what_it_cannot_bundle(source):
    with pytest.raises(SyntaxError, match=r"a\.js"):
        bundle({"a.js": source, "b.js": "export const x = 1, y = 2;"})


def test_marks_are_exact_at_ties_and_near_ties(monkeypatch):
    monkeypatch.setattr(payload, "_MOST_MARKS", 0)
    random, scenes = np.random.default_rng(0), []
    for values in ([0, 1, 2], [0.1, 0.2, 0.3], [0, 1 / 3, 2 / 3, 1], [1e-17, 0.1 + 0.2, 0.3, 1e9]):
        for eta in (1, 0.1, 1 / 3):
            points = Points.of(random.choice(values, (30, 2)), random.choice([1, -1], 30))
            scenes.append(Scene(points).with_settings(eta=eta, max_updates=40))
    for scene, (run, marks) in zip(scenes, evaluate(scenes), strict=True):
        X, y = scene.points.X, scene.points.y
        _, history = reference.perceptron(X, y, run.updates, scene.settings.eta)
        assert marks == [reference.wrong(reference.signed(X, y), weights) for weights in history]


def test_marks_follow_the_tie_rule(monkeypatch):
    monkeypatch.setattr(payload, "_MOST_MARKS", 0)
    scenes = [read_link(f"preset=and&eta=0.1&tie={tie}").scene for tie in ("positive", "negative")]
    for run, marks in evaluate(scenes):
        assert marks == [mistakes_at(run, step).tolist() for step in range(run.updates + 1)]


@pytest.mark.parametrize("bias", [0, 1])
def test_kernel_shading_has_the_right_sign_however_narrow_or_wide(bias):
    kernels = ["polynomial&degree=3", *(f"rbf&sigma={sigma}" for sigma in (0.05, 0.3, 2, 500))]
    scenes = [
        read_link(f"preset=moons&bias={bias}&max_updates=12&kernel={it}").scene for it in kernels
    ]
    spots = np.random.default_rng(1).uniform(-5, 5, (40, 2))
    for run, values in evaluate(scenes, spots):
        X, y, kernel = run.problem.X, run.problem.y, run.kernel
        sums, b = np.zeros(len(spots), dtype=object), 0
        for step, pick in enumerate(run.picks, 1):
            if kernel.name == "rbf":
                exponents = -((spots - X[pick]) ** 2).sum(axis=1) / (2 * kernel.sigma**2)
                sums += [int(y[pick]) * Decimal(exponent).exp() for exponent in exponents]
            else:
                sums += y[pick] * (spots @ X[pick] + 1) ** 3
            b += int(y[pick]) * bias
            assert np.sign(values[step]).tolist() == np.sign(sums + b).tolist()
            assert values[step] == pytest.approx((sums + b).astype(float), abs=1e-5)
