"""Seeded walks through presets, textbooks, settings, lessons and activities.

After each move the page must be what its link gives a new visitor, every setting that is not the
usual one must be in sight, and each sentence of the verdict must be true by the reference.
"""

import random
import re

import numpy as np
import pytest
import reference
from scipy.optimize import linprog
from talk import Talk

from perceptron_app.controls import leaves
from perceptron_app.scene.settings import CONVENTIONS, Settings
from perceptron_app.session.card import card_buttons, card_controls
from perceptron_app.session.sidebar import sidebar

SLOW = {"iris", "digits", "raschka", "narrow", "circles-lifted"}
TYPED = {
    "eta": ["1", "0.5", "0.1"],
    "start": ["", "1, -1, 0.5", "0, 1, 0"],
    "max_epochs": ["", "2"],
    "sigma": ["0.5", "2"],
    "margin": ["1", "3"],
    "offset": ["0", "1"],
}


def use_a_control(talk, dice):
    visitor = talk.visitor
    offered = card_buttons(visitor) + card_controls(visitor)
    offered += sidebar(visitor) if visitor.has_sidebar else []
    skipped = {"language", "import", "load", "size", "test"}
    controls = [it for it in leaves(offered) if it.kind != "note" and it.name not in skipped]
    weights = [6 if it.name in ("preset", "activity", "textbook", "form") else 1 for it in controls]
    (control,) = dice.choices(controls, weights)
    low, high, step = control.bounds
    if control.options:
        value = dice.choice([key for key, _ in control.options if key not in SLOW])
    elif control.kind == "switch":
        value = not control.value
    elif control.kind == "slider":
        value = round(dice.uniform(low, high), 1)
    elif control.kind == "number":
        value = min(low + step * dice.randrange(3), high)
    else:
        value = dice.choice(TYPED.get(control.name, [None]))
    talk.use(control.name, value)
    return control.name, value


def edit_a_point(talk, dice):
    if talk.visitor.scene.points.width > 10:
        return "too big for a link"
    if talk.ids and dice.random() < 0.4:
        talk.send(dice.choice(["flip", "erase"]), point=dice.choice(talk.ids))
    else:
        x = [dice.randint(-3, 5) for _ in range(talk.visitor.scene.points.width)]
        talk.send("add", x=x, label=dice.choice([1, -1]))
    return "edit"


def clear_a_setting(talk, dice):
    name = dice.choice([*talk.payload["inForce"], None])
    if name:
        talk.use(f"clear {name}")
        assert name == "eta" or name not in talk.payload["inForce"]
    return "clear", name


def travel(talk, dice):
    talk.send(dice.choice(["undo", "undo", "redo"]))
    return "travel"


def open_a_tab(talk, dice):
    name = dice.choice([tab["name"] for tab in talk.message["tabs"] if not tab["activity"]])
    talk.send("lens", name=name)
    return "tab", name


def page_of(talk):
    payload, card = talk.payload, talk.message["card"]
    return {
        "rows": talk.rows,
        "picks": payload["run"] and payload["run"]["picks"].tolist(),
        "biases": payload["run"] and payload["run"]["biases"].tolist(),
        "verdict": payload["verdict"],
        "in force": payload["inForce"],
        "lens": talk.message["lens"],
        "text": card and card["html"],
    }


def check_nothing_is_unseen(talk):
    settings, seen = talk.settings, set(talk.payload["inForce"])
    if talk.visitor.lens.locks or talk.visitor.lens.wide:
        return  # Practice states the rule in its question, and a sweep uses none of the scene
    if "textbook" in seen:
        seen |= set(CONVENTIONS)
    if "kernel" in seen:
        seen.add("form")
    if settings.textbook == "custom":
        seen.add("textbook")
    if settings.rule != "perceptron":
        seen.add("doubled")  # which only the book's rule has
    if not any(settings.start or ()):
        seen.add("start")
    acting = {name for name, value in settings if value != getattr(Settings(), name)}
    assert {name for name in acting if not settings.is_idle(name)} <= seen


def has_a_line(X, y, settings):
    """Among the lines that the run may use, by SciPy."""
    fixed_b = (settings.start or [0])[-1] if len(settings.start or ()) > X.shape[1] else 0
    rows = y[:, None] * np.column_stack([X, np.ones(len(X))])
    b_range = (None, None) if settings.bias else (fixed_b, fixed_b)
    # The last unknown is the least margin, which is made as large as it can be.
    best = linprog(
        [0] * (X.shape[1] + 1) + [-1],
        A_ub=np.column_stack([-rows, np.ones(len(X))]),
        b_ub=np.zeros(len(X)),
        bounds=[(None, None)] * X.shape[1] + [b_range, (None, 1)],
    )
    return -best.fun > 1e-9


def check_the_verdict(talk):
    """Returns the kinds of sentence that it checked."""
    scene, verdict = talk.visitor.scene.for_training(), talk.payload["verdict"]
    settings, X, y = scene.settings, scene.points.X, scene.points.y
    said = f"{verdict['title']} {verdict['detail']}"
    assert not re.search(r"\b1 (updates|points|mistakes)|nan|[a-z]_[a-z]", said)
    if settings.kernel != "linear" or not len(y) or not talk.visitor.lens.tab:
        return set()

    weights = talk.payload["run"]["weights"].reshape(-1, X.shape[1] + 1)
    wrong = reference.wrong_under(settings.tie, X, y, [*map(reference.exact, weights[-1])])
    updates = len(weights) - 1
    if settings.rule == "perceptron" and not settings.picks and not settings.seed:
        rule = settings.eta, settings.order, settings.tie, settings.doubled, settings.bias
        _, history = reference.course(X, y, min(updates, 20), *rule, weights[0].tolist())
        assert np.array(history, float).tolist() == weights[:21].tolist()

    def test_errors():
        scores = scene.test.X @ weights[-1, :-1] + weights[-1, -1]
        scores = scores.round(9)
        guesses = np.where(scores > 0 if settings.tie == "negative" else scores >= 0, 1, -1)
        return (guesses != scene.test.y).sum()

    claims = {
        r"Converged after (\d+)": lambda count: (count, wrong) == (updates, []),
        r"Not separable|No line": lambda: not has_a_line(X, y, settings),
        r"Separable, but|line exists|them exists": lambda: has_a_line(X, y, settings),
        r"last line separates": lambda: not wrong,
        r"Wrong at the end: (\d+) of (\d+)": lambda *counts: counts == (len(wrong), len(y)),
        r"Stopped at update (\d+)": lambda count: count == updates,
        r"every point is|no point is": lambda: not wrong and not scene.test,
        r"Only one class": lambda: len(set(y)) == 1,
        r"step (\d+) it repeats for ever with period (\d+)": lambda start, period: (
            (weights[start] == weights[start + period]).all() and bool(wrong)
        ),
        r"Points (\d+) and (\d+) share": lambda i, j: (
            (X[i - 1] == X[j - 1]).all() and y[i - 1] != y[j - 1]
        ),
        r"or (\d+) of (\d+)\.": lambda *counts: counts == (test_errors(), len(scene.test)),
    }
    plain = said.replace("Separable, but", "Separable; but").replace(",", "").replace(";", ",")
    found = {claim: match for claim in claims if (match := re.search(claim, plain))}
    for claim, match in found.items():
        assert claims[claim](*map(int, match.groups())), said
    assert ("Test error" in said) == bool(scene.test)
    return set(found)


@pytest.mark.parametrize("seed", range(6))
def test_a_walk_leaves_nothing_hidden_and_says_nothing_false(seed):
    dice, talk = random.Random(seed), Talk("preset=book")
    moves = [use_a_control] * 6 + [edit_a_point, clear_a_setting, travel, open_a_tab]
    checked = set()
    for _ in range(40):
        print(dice.choice(moves)(talk, dice), talk.message["address"])
        link = re.sub(r"&local=\w+", "", talk.message["address"])  # the points behind a lesson
        assert page_of(talk) == page_of(Talk(link))
        check_nothing_is_unseen(talk)
        checked |= check_the_verdict(talk)
    assert checked


@pytest.mark.parametrize(
    ("link", "moves", "title"),
    [
        (
            "preset=schoolyard&lens=predict",
            [("holdout", 0.3), ("activity", "free"), ("preset", "xor")],
            "Not separable: the line oscillates",
        ),
        (
            "preset=negnevitsky",
            [("textbook", "li-hang"), ("example", None)],
            "Converged after 7 updates",
        ),
        ("preset=origin", [None, ("preset", "book")], "Converged after 7 updates"),
    ],
)
def test_what_a_preset_or_activity_brought_leaves_with_it(link, moves, title):
    talk = Talk(link)
    for move in moves:
        talk.use(*move) if move else talk.send("add", x=[2, 2], label=1)
    assert (talk.payload["verdict"]["title"], talk.payload["inForce"]) == (title, {})


def test_undo_leaves_an_activity_that_had_set_another_rule_aside():
    talk = Talk("preset=book&rule=margin")
    talk.use("activity", "choose")
    assert (talk.send("undo")["lens"], talk.settings.rule) == ("steps", "margin")
