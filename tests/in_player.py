"""Runs the player's own modules under Node.js, on the payloads that Python sends."""

import json
import subprocess
from pathlib import Path

import playwright
from catalogue import ROOT

from perceptron_app.activities import lens_of
from perceptron_app.protocol.packing import pack
from perceptron_app.protocol.page import Page
from perceptron_app.scene.links import read_link
from perceptron_app.text.i18n import Translator

# Playwright brings one, so the tests need nothing but Python.
NODE = next((Path(playwright.__file__).parent / "driver").glob("node*"))


def node(*arguments, data=b""):
    done = subprocess.run([NODE, *arguments], input=data, capture_output=True, cwd=ROOT)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


def page_of(query, scene=None):
    """What a link shows, on its own scene or on the one given."""
    link = read_link(query)
    return Page(scene or link.scene, lens_of(link.view.lens, link.pairs), Translator())


def evaluate(expression, pages, given=None):
    """The value of some JavaScript for each page. player/evaluate.js lists what it may use."""
    cases = [[page.payload(), page.lens.name, page.lens.open_picture] for page in pages]
    request = pack({"expression": expression, "cases": cases, "given": given})
    return json.loads(node("tests/player/evaluate.js", data=request))
