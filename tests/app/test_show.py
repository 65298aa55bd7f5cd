"""`show` in a notebook, and the example notebook, in a real IPython shell."""

import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from catalogue import ROOT
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from students import B_STEP, LOOP, changed, learner
from talk import unpack

from perceptron_app import show
from perceptron_core import InputError, train

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def run_cell(tmp_path):
    """Runs a cell, and returns what it has displayed or printed."""
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))

    def run(source):
        with capture_output() as captured:
            outcome = shell.run_cell(source, store_history=True)
        outcome.raise_error()
        return captured

    run.names = shell.user_ns
    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


class View:
    """Stands for the lab's output in the browser."""

    def __init__(self, lab):
        self.lab = lab
        lab.send = self._hear
        lab._handle_custom_msg({"view": "a", "says": "hello", "language": "en"}, [])

    def _hear(self, _, buffers):
        self.message = unpack(buffers[0])
        self.payload = unpack(self.message["payload"])

    def send(self, **edit):
        first = self.message["acknowledged"] + 1
        batch = {"session": self.message["session"], "first": first, "edits": [edit]}
        part = {"view": "a", "says": "batch", "last": True}
        self.lab._handle_custom_msg(part, [json.dumps(batch).encode()])


@pytest.mark.parametrize(
    ("labels", "legend"),
    [
        (pd.Series(["setosa", "setosa", "iris"]), ["+1: setosa", "−1: iris"]),
        (pd.Series(["b", "b", "a"], dtype="category"), ["+1: b", "−1: a"]),
        ([8, 8, 3], ["+1: 8", "−1: 3"]),
        ([True, True, False], ["+1", "−1"]),
    ],
)
def test_any_two_labels_name_the_classes(labels, legend):
    lab = show(pd.DataFrame(X, columns=["length", "width"]), labels)
    points = View(lab).payload["points"]
    assert (points["legend"], points["axes"]) == (legend, ["length", "width"])
    assert (lab.y.tolist(), lab.run.updates) == (Y, 7)


def test_more_classes_get_a_line_to_write_that_works():
    names = {"y": pd.Series(["a", "b", "c"]), "np": np}
    with pytest.raises(InputError, match="3 different labels") as refusal:
        show(X, names["y"])
    exec(str(refusal.value).partition("write: ")[2], names)
    assert show(X, names["y"]).y.tolist() == [1, -1, -1]


@pytest.mark.parametrize("rule", ["margin", "adaline", "logistic"])
def test_a_rule_gives_the_run_that_train_gives(rule):
    assert show(X, Y, rule=rule).run.weights.tolist() == train(X, Y, rule=rule).weights.tolist()


@pytest.mark.parametrize(
    ("keywords", "lens", "picture"),
    [
        ({"lens": "proof"}, "proof", "chain"),
        ({"picture": "gram"}, "dual", "gram"),
        ({"lens": "steps", "picture": "code"}, "steps", "code"),
        ({"lens": "practice"}, "practice", "practice"),
    ],
)
def test_it_opens_on_a_lens_or_a_picture(keywords, lens, picture):
    view = View(show(X, Y, **keywords))
    assert view.message["lens"] == lens
    assert view.payload["lenses"][lens]["pictures"][picture]["state"] == "built"


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"lens": "prof"}, "The lenses are steps, proof"),
        ({"lens": "proof", "picture": "code"}, "The pictures are chain"),
        ({"rule": "svm"}, "The rules are"),
        ({"margin": 2}, "has no setting “margin”"),
        ({"learner": learner(LOOP), "eta": 0.5}, "eta would not reach it"),
        ({"learner": learner(LOOP)(X, Y)}, "the function itself"),
    ],
)
def test_a_wrong_argument_is_named(keywords, words):
    with pytest.raises(InputError, match=words):
        show(X, Y, **keywords)


def test_a_learner_runs_again_on_each_click_and_the_browser_cannot_replace_it():
    lab = show(X, Y, learner=learner(LOOP))
    view = View(lab)
    view.send(kind="add", x=[0, 5], label=-1, gesture=1)
    assert lab.run.weights.tolist() == train(lab.X, lab.y, eta=0.5).weights.tolist()
    view.send(kind="code", source=changed({B_STEP: "pass"}))
    assert (lab.run.outcome, len(lab.X)) == ("converged", 4)


def test_a_learner_follows_the_notebooks_variables_and_shows_its_source(run_cell):
    source = changed({"    eta = 0.5\n": ""})
    run_cell(f"from perceptron_app import show\n{source}")
    for eta in (1, 2):
        run_cell(f"eta = {eta}\nlab = show({X}, {Y}, learner=perceptron, picture='code')")
        assert run_cell.names["lab"].run.b == -3 * eta
    code = View(run_cell.names["lab"]).payload["lenses"]["steps"]["pictures"]["code"]
    assert code["data"]["source"] == source[source.index("def") :]


def test_a_cell_shows_one_lab_with_a_picture_for_the_saved_notebook(run_cell):
    [output] = run_cell(f"from perceptron_app import show\nlab = show({X}, {Y})\nlab").outputs
    assert WIDGET in output.data
    assert output.data["text/plain"].startswith("Converged after 7 updates")
    picture = ElementTree.fromstring(output.data["image/svg+xml"])
    assert len(picture.findall(".//{*}circle")) == 3
    assert len(picture.findall(".//{*}path[@class='line']")) == 1
    assert len(run_cell("lab").outputs) == 1


def test_the_example_notebook_runs_and_says_what_its_text_promises(run_cell):
    notebook = json.loads((ROOT / "docs/example.ipynb").read_text(encoding="utf-8"))
    shown = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            captured = run_cell("".join(cell["source"]))
            texts = [output.data["text/plain"] for output in captured.outputs]
            shown[cell["id"]] = "\n".join([captured.stdout, *texts])
    promised = {
        "click": "Converged after 7 updates",
        "first-try": "It stops after one pass",
        "check": "Passed.",
        "watch": "Every update is the perceptron's.",
        "strict": "< where it needs ≤",
        "no-label": "b moves the same way for both classes",
        "scikit-learn": "the same: True",
        "iris": "Converged",
        "on-purpose": "Converged",
    }
    assert {name: words for name, words in promised.items() if words not in shown[name]} == {}
