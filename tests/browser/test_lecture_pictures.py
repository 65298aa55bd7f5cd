"""The pictures that a lecture draws, against numbers worked out here."""

import re
from itertools import combinations

import numpy as np
import pytest
from canvas import go_to, painted, record
from playwright.sync_api import expect

from perceptron_core import train


def run_of(lab):
    scene = lab.scene()
    return scene.points, train(scene.points.X, scene.points.y, **scene.settings.options())


def inside(spot, corners):
    edges, rays = np.roll(corners, -1, axis=0) - corners, spot - corners
    turns = edges[:, 0] * rays[:, 1] - edges[:, 1] * rays[:, 0]
    return bool((turns >= 0).all() or (turns <= 0).all())


def test_a_picture_is_kept_in_the_link_and_needs_no_server(visit, tmp_path):
    lab = visit("preset=book&step=2")
    lab.press("Neuron")
    lab.type("Try point", "2")
    expect(lab.page).to_have_url(re.compile("picture=neuron"))
    expect(lab.page).to_have_url(re.compile("point=2"))
    expect(lab.reload().working).to_contain_text("2×4 + 2×3 + 0 = 14")
    lab.shows(step=2)
    (tmp_path / "lab.html").write_bytes(lab.download("Offline player (HTML)"))
    replay = visit(url=(tmp_path / "lab.html").as_uri())
    expect(replay.button("Neuron")).to_have_attribute("aria-pressed", "true")
    replay.press("Vectors")
    replay.tab("Proof")
    replay.press("Derivation")
    for line in ("0.4714 + 0.4714 ≈ 0.9428", "19 − 14 + 3 = 8", "2 ≤ 117"):
        expect(replay.lens).to_contain_text(line)
    replay.tab("Steps")
    expect(replay.lens).to_contain_text("moves from 7 to 4")


@pytest.mark.parametrize(
    ("link", "wires", "next_ones", "total", "output"),
    [
        ("book&step=0", ["w₁ = 0", "w₂ = 0", "b = 0"], ["", "", ""], "0", "+1"),
        ("book&step=7", ["w₁ = 2", "w₂ = 2", "b = −2"], ["→ 1", "→ 1", "→ −3"], "2", "+1"),
        ("book&point=3", ["w₁ = 1", "w₂ = 1", "b = −3"], ["", "", ""], "−1", "−1"),
        ("lin&step=0", ["w₀ = 0", "w₁ = 0", "w₂ = 0"], ["", "", ""], "0", "−1"),
        ("negnevitsky&step=1", ["w₁ = 0.3", "w₂ = −0.1", "θ = 0.2"], ["→ 0.2", "", ""], "0.1", "1"),
        ("origin&step=2", ["w₁ = −1", "w₂ = 2"], ["→ 2", "→ 1"], "−5", "−1"),
    ],
)
def test_the_neuron_has_the_points_numbers(visit, link, wires, next_ones, total, output):
    neuron = visit(f"picture=neuron&preset={link}").page.get_by_test_id("neuron")
    expect(neuron.locator(".pl-weight")).to_have_text(wires)
    expect(neuron.locator(".pl-next")).to_have_text(next_ones)
    expect(neuron.locator(".pl-sum, .pl-out")).to_have_text([total, output])


@pytest.mark.parametrize(
    ("link", "scale"),
    [("origin", 1), ("origin&order=batch&start=2,-3,0&doubled=1&eta=0.1", 1), ("iris", 1 / 20)],
)
def test_the_arrows_on_the_stage_add_up(visit, link, scale):
    lab = visit(f"picture=vectors&preset={link}", before=record)
    _, run = run_of(lab)
    (x0, x1), (y0, y1) = lab.ranges()
    for step in (run.updates, 2):
        go_to(lab, step)
        before, after = scale * run.weights[step - 1 : step + 1, :2]
        origin, old, new = (lab.pixels(*spot) for spot in ((0, 0), before, after))
        drawn = [painted(lab.stage).arrows(colour) for colour in ("muted", "ring", "text")]
        wanted = [[[origin, old]], [[old, new]], [[origin, new]]]
        assert np.array(drawn) == pytest.approx(np.array(wanted), abs=1)
        assert x0 < after[0] < x1 and y0 < after[1] < y1  # noqa: PT018
    assert ("drawn at 1/20 ×" in lab.lens.inner_text()) == (scale != 1)


@pytest.mark.parametrize("preset", ["space", "many"])
def test_beyond_two_features_the_close_up_keeps_the_arrows_lengths(visit, preset):
    lab = visit(f"picture=vectors&preset={preset}&step=3", before=record)
    old, new = run_of(lab)[1].weights[2:4, :-1]
    arrows = [painted(lab.lens).arrows(colour)[0] for colour in ("muted", "ring", "text")]
    drawn = np.array([np.hypot(*(tip - tail)) for tail, tip in arrows])
    true = np.linalg.norm([old, new - old, new], axis=1)
    assert drawn / drawn.max() == pytest.approx(true / true.max())
    assert drawn.max() > 150
    assert {"old w", "new w"} & set(painted(lab.stage).words) == set()


def test_scaling_the_weights_changes_only_the_functional_margin(visit):
    lab = visit("preset=book&lens=loss&picture=distance&step=5", before=record)

    def sides():
        lens = painted(lab.lens)
        base, height = lens.paths("line", "ring")[0], lens.paths("line", "text")[-1]
        return np.ptp(base[:, 0]), np.ptp(height[:, 1])

    # ŵ₅ = (3, 3, −1), and point 1 is (3, 3).
    expect(lab.working).to_contain_text("y(w·x + b) = 17")
    expect(lab.working).to_contain_text("17 / 4.243 ≈ 4.007")
    base, height = sides()
    lab.page.get_by_role("slider", name="w and b times").fill("3")
    expect(lab.working).to_contain_text("51 / 12.73 ≈ 4.007")
    assert sides() == pytest.approx((base, 3 * height))
    go_to(lab, 7)
    drop = painted(lab.stage).paths("line", "ring")[0]
    assert drop == pytest.approx(np.array([lab.pixels(1, 1), lab.pixels(1.5, 1.5)]), abs=1)
    go_to(lab, 4)
    expect(lab.working).to_contain_text("no line to measure from")


def test_without_the_bias_r_and_gamma_are_lengths_on_the_stage(visit):
    lab = visit("preset=origin&lens=proof&picture=margin", before=record)
    origin, unit = np.array(lab.pixels(0, 0)), lab.pixels(1, 0)[0] - lab.pixels(0, 0)[0]
    stage = painted(lab.stage)
    circle = max(stage.paths("line", "muted"), key=len)
    assert np.hypot(*(circle - origin).T) / unit == pytest.approx(np.sqrt(10), abs=0.01)
    band = (stage.paths("area", "good")[0] - origin) / unit * [1, -1]
    assert np.abs(band @ [0.6, 0.8]).max() == pytest.approx(1, abs=0.01)
    lab = visit("preset=book&lens=proof&picture=margin", before=record)
    assert painted(lab.stage).paths("line", "muted") == []


@pytest.mark.parametrize("link", ["book", "many", "xor&kernel=polynomial"])
def test_in_the_side_view_points_touch_the_circle_and_the_band(visit, link):
    lab = visit(f"preset={link}&lens=proof&picture=margin", before=record)
    points, lens = lab.scene().points, painted(lab.lens)
    arc, band = max(lens.paths("line", "muted"), key=len), lens.paths("area", "good")[0]
    centre, radius = (arc[0] + arc[120]) / 2, (arc[0, 0] - arc[120, 0]) / 2
    spots = np.vstack([lens.circles("positive"), lens.diamonds()]) - centre
    squares = (points.X**2).sum(axis=1)
    lengths = np.sqrt(((squares + 1) ** 2 if "kernel" in link else squares) + 1)
    order = np.argsort(-points.y, kind="stable")
    assert np.hypot(*spots.T) / radius == pytest.approx(lengths[order] / lengths.max())
    assert (points.y[order] * spots[:, 0]).min() == pytest.approx(np.ptp(band[:, 0]) / 2)


@pytest.mark.parametrize(("preset", "feature"), [("xor", "x₁x₂"), ("circles", "x₁² + x₂²")])
def test_the_lifts_plane_divides_the_classes(visit, preset, feature):
    lab = visit(f"preset={preset}&lens=dual&picture=lift&step=1", before=record)
    expect(lab.lens).to_contain_text(f"With x₃ = {feature}, a plane splits")
    # One class is painted behind the plane, and the other in front of it.
    fills = [what[1] for *what, _ in painted(lab.lens).marks if what[0] in ("circle", "area")]
    at = fills.index("good")
    sides = [{"positive", "negative"} & set(part) for part in (fills[:at], fills[at:])]
    assert sorted(map(sorted, sides)) == [["negative"], ["positive"]]


def test_oscillation_has_a_window_that_follows_the_step(visit):
    lab = visit("preset=stray&lens=oscillation&step=500", before=record)
    history, (_, run) = lab.page.get_by_test_id("step-chart"), run_of(lab)
    for step, first in ((500, 480), (0, 0), (1232, 1192)):
        go_to(lab, step)
        expect(history).to_have_attribute("data-first", str(first))
        drawn = painted(history).paths("line", "text")[0][:, 1]
        true = run.weights[max(first - 1, 0) :, 0][: len(drawn)]
        assert 41 <= len(drawn) <= 43
        assert np.corrcoef(drawn, true)[0, 1] == pytest.approx(-1)
    assert {"positive", "negative"}.isdisjoint(colour for _, colour, _ in painted(history).marks)
    lab.press("More steps")
    expect(history).to_have_attribute("data-first", str(1232 - 120))
    lab.page.get_by_role("img", name="The whole run").click()
    assert abs(lab.number("step") - 616) < 5


def test_the_pocket_and_the_average_are_written_out(visit):
    lab = visit("preset=xor&lens=oscillation&picture=pocket&step=4")
    last, pocket, mean = lab.page.get_by_test_id("kept").locator("> div").all()
    expect(last).to_contain_text("wrong: 4w = (0, 0), b = 0. w = 0, so there is no line.")
    expect(pocket).to_contain_text("from step 1wrong: 2w = (0, 0), b = −1. w = 0, so there is no")
    expect(mean).to_contain_text("w = (0.25, 0.5), b = 0")


def test_nothing_is_drawn_over_a_point_that_is_the_witness(visit):
    lab = visit("preset=stray&lens=oscillation&step=0", before=record)
    (arrow,), (x, y) = painted(lab.stage).arrows("text"), lab.pixels(3.5, 1)
    assert arrow[1, 0] == pytest.approx(x, abs=1)
    assert 8 < y - arrow[1, 1] < 20


@pytest.mark.parametrize(
    "link", ["schoolyard", "origin&order=batch&start=2,-3,0&eta=0.1", "line&start=-3,1&eta=0.1"]
)
def test_the_cone_is_large_and_holds_just_the_solutions(visit, link):
    lab = visit(f"preset={link}&lens=weights&picture=cone", before=record)
    _, run = run_of(lab)
    cone = painted(lab.lens).paths("area", "good")[0]
    assert np.ptp(cone, axis=0).min() > 40
    for step in (run.updates - 2, run.updates):
        go_to(lab, step)
        assert inside(painted(lab.lens).circles("text")[0], cone) == (step == run.updates)
    expect(lab.page.get_by_test_id("key")).to_contain_text("solutions")


def test_the_names_of_alphas_bars_keep_apart(visit):
    lab = visit("preset=iris&eta=0.013&lens=dual&picture=alpha", before=record)
    lens = painted(lab.lens)
    assert f"{run_of(lab)[1].alpha.max():g}" in lens.words
    for a, b in combinations([path for kind, _, path in lens.marks if kind == "word"], 2):
        assert a[1][0] <= b[0][0] or b[1][0] <= a[0][0] or abs(a[0][1] - b[0][1]) > 14


@pytest.mark.parametrize("width", [1366, 1024])
def test_the_steps_table_has_its_whole_equation(visit, width):
    lab = visit("preset=iris", viewport={"width": width, "height": 768})
    cell = lab.lens.locator(".pl-current > :last-child")
    expect(cell).to_have_text("79x₁ − 100.7x₂ − 124")
    assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    assert lab.lens.get_by_role("table").evaluate("(it) => it.scrollWidth <= it.clientWidth")
