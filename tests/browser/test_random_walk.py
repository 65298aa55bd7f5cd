"""Presses everything in a seeded order, and checks each picture against exact arithmetic."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from perceptron_app.activities import ACTIVITIES
from perceptron_app.lenses import LENSES
from perceptron_app.results.budget import update_limit
from perceptron_app.scene.presets import PRESETS, UNLISTED
from perceptron_core import mistakes_at, train

FORMS = ["Primal form", "Primal form", "Dual form (linear)", "Polynomial kernel", "RBF kernel"]


def exact(value):
    return Fraction(repr(float(value)))


def check_against_the_core(lab, rng):
    scene = lab.scene()
    points = scene.points
    run = train(points.X, points.y, max_updates=update_limit(scene), **scene.settings.options())
    lab.shows(points=len(points), updates=run.updates)
    step = rng.randint(0, run.updates)
    lab.page.get_by_role("slider", name="Step").fill(str(step))
    if not run.linear:
        lab.shows(wrong=len(mistakes_at(run, step)))
        return
    *w, b = map(exact, run.weights[step])
    scores = [sum(exact(v) * weight for v, weight in zip(x, w, strict=True)) + b for x in points.X]
    lab.shows(wrong=sum(int(y) * score <= 0 for y, score in zip(points.y, scores, strict=True)))
    if points.width == 2 and len(points) and any(w):
        (x0, x1), _ = ranges = lab.ranges()
        spot = [low + (high - low) * rng.uniform(0.05, 0.95) for low, high in ranges]
        distance = float(np.dot(w, spot) + b) / np.hypot(*map(float, w))
        if abs(distance) > 0.02 * (x1 - x0):
            assert lab.shade(*spot) in (np.sign(distance), None)


def actions(lab, rng):
    def press(*names):
        button = lab.button(rng.choice(names)).first
        if button.is_visible() and button.is_enabled():
            button.click()

    def spot():
        box = lab.stage.bounding_box()
        return [
            box[at] + box[size] * rng.uniform(0.2, 0.8)
            for at, size in (("x", "width"), ("y", "height"))
        ]

    def drag():
        lab.page.mouse.move(*spot())
        lab.page.mouse.down()
        lab.page.mouse.move(*spot(), steps=3)
        lab.page.mouse.up()

    def detour():
        activities = [lens.title for lens in ACTIVITIES.values()]
        choice = rng.choice([*activities, "2. The model"])
        lab.choose("Lessons and activities", choice)
        lab.settle().page.mouse.click(*spot())
        if choice in activities:
            lab.settle().choose("Lessons and activities", "Free play")
        else:
            lab.settle().press("Leave lesson")
        unfold()

    def present():
        for visible in (False, True):
            lab.press("Presenter mode")
            expect(lab.sidebar).to_be_visible(visible=visible)
        unfold()

    def unfold():
        if not lab.settle().page.get_by_text("Learn the bias b").is_visible():
            lab.page.get_by_text("η, order and start").click()

    def translate():
        for language, play in (("中文", "播放"), ("English", "Play")):
            lab.tick(language)
            expect(lab.settle().button(play)).to_be_visible()
        unfold()

    def type_in(*labels):
        label = rng.choice(labels)
        field = lab.page.get_by_label(label, exact=True)
        if field.is_visible() and field.is_enabled():
            lab.type(label, rng.choice(["4", "6", "9"]))

    return [
        detour,
        present,
        translate,
        lambda: type_in("Size", "Data seed", "Seed"),
        lambda: type_in("Degree p", "Constant c", "Width σ"),
        lambda: lab.page.mouse.click(*spot(), button=rng.choice(["left", "right"])),
        drag,
        lambda: lab.tab(rng.choice(list(LENSES.values())).title),
        lambda: lab.tab(rng.choice(list(LENSES.values())).title),
        lambda: press("+1", "−1", "Flip", "Erase", "Zoom in", "Zoom out", "Fit the data"),
        lambda: press("Undo", "Undo", "Redo", "Clear"),
        lambda: press("Play", "First", "Back", "Forward", "Last"),
        lambda: lab.choose("Algorithm", rng.choice(FORMS)),
        lambda: lab.choose(
            "Order of mistakes",
            rng.choice(["Next in turn", "Lowest number", "Random", "All at once (batch)"]),
        ),
        lambda: lab.type("Learning rate η", rng.choice(["1", "0.1", "0,3", "7", "fast"])),
        lambda: lab.type("Start: w, then b", rng.choice(["", "1, -2, 0.5", "1"])),
        lambda: lab.tick("Learn the bias b"),
    ]


@pytest.mark.parametrize("seed", [0])
def test_no_walk_meets_an_error_or_a_wrong_picture(visit, seed):
    rng, lab = random.Random(seed), visit(viewport={"width": 1366, "height": 1100})
    lab.page.get_by_text("η, order and start").click()
    moves = actions(lab, rng)
    listed = [preset for name, preset in PRESETS.items() if name not in UNLISTED]
    for preset in rng.sample(listed, len(listed)):
        lab.choose("Data", preset.title)
        check_against_the_core(lab, rng)
        for move in rng.sample(moves, 3):
            move()
            check_against_the_core(lab, rng)
    expect(lab.page.get_by_test_id("stException")).to_have_count(0)


def table_rows(lab):
    return lab.lens.locator(".pl-rows .pl-row").evaluate_all("""(rows) => rows.map((row) => [
      ...[...row.querySelectorAll('input')].map((input) => Number(input.value)),
      row.querySelector('button').textContent === '+1' ? 1 : -1,
    ])""")


@pytest.mark.streamlit
def test_the_table_undo_and_lost_connections_never_touch_the_wrong_point(visit):
    """A list of rows with its own undo stack is the reference, whether the server is up or not."""
    rng, history, undoable = random.Random(2), [[[3, 3, 1], [4, 3, 1], [1, 1, -1]]], 0
    with Server() as server:
        lab = visit(
            url=f"{server.url}?lens=points&preset=book", viewport={"width": 1366, "height": 1100}
        )
        for move in range(40):
            if move % 20 == 8:
                assert lab.rows() == history[-1]
                server.stop()
                expect(lab.status).to_contain_text("Offline")
                undoable = 0  # the history went with the server
            elif move % 20 == 19:
                server.start()
                assert lab.rows() == history[-1]
            rows = [list(row) for row in history[-1]]
            at, action = (
                rng.randrange(len(rows)),
                rng.choice(["add", "add", "erase", "flip", "type", "undo"]),
            )
            if action == "undo" and undoable:
                lab.press("Undo")
                rows = None
            elif action == "erase" and len(rows) > 2:
                lab.press(f"Erase point {at + 1}")
                del rows[at]
            elif action == "flip":
                lab.page.get_by_label(re.compile(f"flip point {at + 1}$")).click()
                rows[at][2] *= -1
            elif action == "type" or len(rows) > 12:
                lab.type(f"x₂ of point {at + 1}", str(move + 0.5))
                rows[at][1] = move + 0.5
            else:
                lab.page.get_by_label("x₁", exact=True).fill(str(move))
                lab.type("x₂", "0")
                rows.append([move, 0, 1])
            history, undoable = (
                ([*history, rows], undoable + 1) if rows else (history[:-1], undoable - 1)
            )
            if not 8 <= move % 20 < 19:
                lab.settle()
            assert table_rows(lab) == history[-1]
        assert lab.rows() == history[-1]
        lab.page.close()
    lab.forgive("net::|_stcore/health|server is not responding")
