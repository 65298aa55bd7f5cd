"""The stage is a claim: what is drawn must agree with the numbers."""

import base64
import io

import numpy as np
import pytest
from canvas import go_to, painted, record
from PIL import Image
from playwright.sync_api import expect

from perceptron_core import mistakes_at, train

# The ends of the line and of the one before, in the data's units, read from Plotly's own SVG.
_LINES = """(stage) => {
  const { xaxis, yaxis } = stage.querySelector('.js-plotly-plot')._fullLayout;
  const ends = (path) => (path?.getAttribute('d').match(/-?[\\d.]+,-?[\\d.]+/g) ?? [])
    .map((pair) => pair.split(',').map(Number)).map(([x, y]) => [xaxis.p2l(x), yaxis.p2l(y)]);
  const traces = [...stage.querySelectorAll('.scatterlayer .trace')];
  const [before, now] = [2, 3].map((i) => traces.find((it) => it.__data__[0].trace.index === i));
  return [now, before].map((trace) => ends(trace.querySelector('.js-line')));
}"""
# Reads the stage once each frame is complete, until the run has played to its end.
_PLAYED = f"""async (stage) => {{
  const frames = [];
  while (frames.at(-1)?.[0] !== Number(stage.dataset.updates)) {{
    await new Promise((done) => requestAnimationFrame(() => {{
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    }}));
    frames.push([Number(stage.dataset.step), ({_LINES})(stage)[0]]);
  }}
  return frames;
}}"""


def is_line_of(ends, weights):
    *w, b = weights
    if not any(w):
        return ends == []
    return len(ends) == 2 and np.abs((np.array(ends) @ w + b) / np.hypot(*w)).max() < 1e-3


@pytest.mark.hosts
def test_plotly_draws_the_line_and_the_one_before(visit):
    lab = visit("preset=book&step=0")
    weights = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).weights
    for step in (0, 1, 4, 5, 7, 4, 2):
        go_to(lab, step)
        now, before = lab.settle().stage.evaluate(_LINES)
        assert is_line_of(now, weights[step])
        assert is_line_of(before, weights[max(step - 1, 0)])
    assert lab.shade(4, 0.5) == -lab.shade(-0.5, -0.5) == 1


def test_in_playback_the_line_is_never_a_frame_behind_the_step(visit):
    lab = visit("preset=schoolyard&step=0")
    points = lab.scene().points
    weights = train(points.X, points.y).weights
    lab.page.get_by_label("Speed").select_option("60")
    lab.page.evaluate("setTimeout(() => document.querySelector('.pl-play').click(), 100)")
    frames = [(step, ends) for step, ends in lab.stage.evaluate(_PLAYED) if ends]
    assert [step for step, ends in frames if not is_line_of(ends, weights[step])] == []
    assert frames[-1][0] == 39


def test_the_line_glides_unless_motion_is_reduced(visit):
    moves_later = f"""async (stage) => {{
      const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      let now = performance.now();
      performance.now = () => now;  // time passes only when this test says so
      document.querySelector('[aria-label=Forward]').click();
      await frame();
      const first = String(({_LINES})(stage)[0]);
      now += 1000;
      await frame();
      await frame();
      return first !== String(({_LINES})(stage)[0]);
    }}"""
    lab = visit("preset=book&step=1")
    assert not lab.stage.evaluate(moves_later)
    lab.page.emulate_media(reduced_motion="no-preference")
    assert lab.stage.evaluate(moves_later)


def test_a_missing_line_is_explained_outside_the_plot(visit):
    lab = visit("preset=book&step=4")
    note = lab.stage.get_by_text("w = 0, so there is no line.").bounding_box()
    _, (_, top) = lab.ranges()
    assert note["y"] + note["height"] <= lab.pixels(0, top)[1]
    assert lab.shade(2, 0.5) == -1  # b = −2
    lab.press("First")
    assert lab.settle().shade(2, 0.5) == 0
    lab = visit("start=1,0,-900&step=0&preset=book")
    expect(lab.stage).to_contain_text("The line is outside this view.")


def test_a_vertical_line_and_a_tie_are_drawn_as_the_core_has_them(visit):
    lab = visit("start=1,0,-3&step=0&preset=book")
    assert [lab.shade(2.9, 0.3), lab.shade(3, 0.3), lab.shade(3.1, 0.3)] == [-1, None, 1]
    lab.shows(wrong=1)


def test_a_point_typed_just_past_the_edge_comes_into_view_and_a_click_there_does_not_move_it(visit):
    lab = visit("preset=book&lens=points")
    before = lab.ranges()
    (_, right), (bottom, _) = before
    lab.click(right - 0.005, bottom + 0.005)
    lab.shows(points=4)
    assert lab.settle().ranges() == before
    lab.type("x₁ of point 1", f"{right + 0.02:.2f}")
    assert lab.settle().ranges()[0][1] > right + 0.2


@pytest.mark.parametrize("kernel", ["polynomial", "rbf&sigma=0.1", "rbf&sigma=10000"])
def test_a_kernels_shading_agrees_with_its_marks(visit, kernel):
    lab = visit(f"preset=xor&kernel={kernel}&step=1&lens=loss")
    if "rbf" in kernel:
        expect(lab.stage).to_contain_text("it has no boundary")
    scene = lab.scene()
    run = train(scene.points.X, scene.points.y, kernel=scene.settings.options()["kernel"])
    go_to(lab, 3)
    lab.shows(wrong=len(mistakes_at(run, 3)))
    go_to(lab, run.updates)
    probes = [[x, y] for x in (-0.3, 0.25, 0.8, 1.3) for y in (-0.3, 0.2, 0.75, 1.3)]
    shades = [lab.shade(*probe) for probe in probes]
    assert shades.count(None) <= 2
    assert all(shade in (None, y) for shade, y in zip(shades, run.predict(probes), strict=True))


@pytest.mark.parametrize(
    ("preset", "mark"),
    [("line", ".xtitle"), ("space", ".pl-space"), ("many", "text=/distance/i")],
)
def test_other_dimensions_mark_the_cores_mistakes(visit, preset, mark):
    lab = visit(f"preset={preset}&step=1")
    expect(lab.stage.locator(mark).first).to_be_visible()
    points = lab.scene().points
    first = train(points.X, points.y, max_updates=1)
    lab.shows(wrong=(points.y * (points.X @ first.w + first.b) <= 0).sum())


def test_drawn_distances_are_the_true_ones_at_every_step(visit):
    lab = visit("preset=many&step=1", before=record)
    points, axis = lab.scene().points, lab.ranges()[0]
    run, X = train(points.X, points.y), points.X[points.y > 0]
    (left, _), (right, _) = lab.pixels(0, 0), lab.pixels(1, 0)
    for step in (2, 1, run.updates // 2, run.updates):
        go_to(lab, step)
        drawn = painted(lab.stage).circles("positive")[:, 0]
        *w, b = run.weights[step]
        true = (X @ w + b) / np.linalg.norm(w)
        assert (drawn - left) / (right - left) == pytest.approx(true, abs=0.02)
        assert axis[0] < true.min() < true.max() < axis[1]
        assert lab.ranges()[0] == axis


def test_features_of_different_scales_fill_their_axes(visit):
    lab = visit(before=record)
    rows = np.random.default_rng(0).uniform(1, 2, (20, 3)).round(2) * [0.01, 10, 4000]
    for width in (3, 2):
        lines = (",".join(map(str, [*row[-width:], "pq"[i % 2]])) for i, row in enumerate(rows))
        lab.upload("\n".join(lines).encode())
        lab.press("Use this data")
        expect(lab.page.get_by_text("axes on different scales")).to_be_visible()
        expect(lab.dialog).to_have_count(0)
        if width == 3:
            spots = painted(lab.settle().stage).circles("positive")
            assert np.ptp(spots, axis=0).min() > 100
    assert np.ptp(lab.settle().ranges()[0]) < 20


def test_a_step_in_three_dimensions_looks_the_same_however_it_was_reached(visit):
    def picture():
        return np.array(Image.open(io.BytesIO(lab.settle().stage.screenshot())), dtype=int)

    lab = visit("preset=space&step=1")
    first = picture()
    for step in (0, lab.number("updates"), 1):
        go_to(lab, step)
        lab.settle()
    assert (np.abs(picture() - first).max(axis=2) > 60).sum() < 20


def test_a_scene_in_three_dimensions_is_a_true_view_from_any_side(visit):
    lab = visit("preset=space&step=0", before=record)
    points, views = lab.scene().points, []
    X = np.column_stack([points.X, np.ones(len(points))])[points.y > 0]
    for _ in range(2):
        drawn = painted(lab.stage).circles("positive")
        views.append(np.linalg.lstsq(X, drawn)[0])
        assert X @ views[-1] == pytest.approx(drawn, abs=0.01)
        right, down = views[-1][:3].T
        assert (right @ down, right @ right) == pytest.approx((0, down @ down), abs=0.1)
        lab.page.mouse.move(*drawn[0])
        lab.page.mouse.down()
        lab.page.mouse.move(*(drawn[0] + [90, 30]))
        lab.page.mouse.up()
    assert np.abs(views[0] - views[1])[:3].max() > 10
    lab.press("Fit the data")
    assert painted(lab.stage).circles("positive") == pytest.approx(X @ views[0], abs=0.01)


def test_undoing_a_far_point_brings_the_view_back(visit):
    lab = visit("preset=book&lens=points")
    lab.press("Zoom out")
    before = lab.ranges()
    lab.type("x₁ of point 1", "900")
    assert lab.settle().ranges()[0][1] > 900
    lab.press("Undo")
    assert lab.settle().ranges() == before


def test_the_zoom_buttons_are_clear_of_the_plot(visit):
    lab = visit()
    stage = lab.stage.bounding_box()
    assert lab.button("Zoom in").bounding_box()["y"] >= stage["y"] + stage["height"]


@pytest.mark.parametrize("width", [2, 3])
def test_long_class_names_leave_a_downloaded_pictures_equation_alone(visit, width):
    lab = visit()
    names = ["a very long name for a class & more " * 4 + end for end in "pq"]
    rows = (",".join([*map(str, [i, i % 3, i * i][:width]), names[i > 2]]) for i in range(6))
    lab.upload("\n".join(rows).encode())
    lab.press("Use this data")
    lab.shows(points=6)
    svg = lab.download("Picture (SVG)")
    lab.page.goto(f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}")
    title, first, second = (
        text.bounding_box()
        for kind in (".gtitle", ".legendtext")
        for text in lab.page.locator(kind).all()
    )
    assert title["y"] + title["height"] <= first["y"] < second["y"] - first["height"] / 2
    room = lab.page.locator("svg").first.bounding_box()["width"]
    assert max(box["x"] + box["width"] for box in (title, first, second)) <= room
