"""Every score that the player works out for itself, against exact references."""

from decimal import Context, Decimal, localcontext

import numpy as np
import pytest
import reference
from in_player import evaluate, page_of

from perceptron_app.lenses import sampling
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_core import averaged, loss, mistakes_at, pocket
from perceptron_core.analysis.prediction import error_curves

VIEW = """(() => {
  const axes = new Axes({ left: 0, top: 0, width: 500, height: 500 }, given.box);
  const View = model.width > 2 ? DistanceView : FeatureView;
  const view = new View(model, { axes, equal: true });
  return view.draw(model.updates, [], null, { line: true, mistakes: true });
})()"""
AROUND_THE_GATES = {"box": {"x0": -0.7, "x1": 1.7, "y0": -0.6, "y1": 1.8}}


def tie_heavy_scenes():
    random = np.random.default_rng(0)
    for values in ([0, 1, 2], [0.1, 0.2, 0.3], [0, 1 / 3, 2 / 3, 1], [1e-17, 0.1 + 0.2, 0.3, 1e9]):
        for eta in (1, 0.1, 1 / 3):
            points = Points.of(random.choice(values, (30, 2)), random.choice([1, -1], 30))
            yield Scene(points).with_settings(eta=eta, max_updates=40)


def test_marks_and_scores_are_exact_at_ties_and_near_ties(monkeypatch):
    monkeypatch.setattr("perceptron_app.protocol.page._MOST_MARKS", 0)
    pages = [page_of("", scene) for scene in tie_heavy_scenes()]
    asked = (
        "steps.map((k) => [model.wrong(k), range(30).map((i) => model.score(k, model.point(i)))])"
    )
    for page, answers in zip(pages, evaluate(asked, pages), strict=True):
        X, y, settings = page.scene.points.X, page.scene.points.y, page.scene.settings
        _, history = reference.perceptron(X, y, len(answers) - 1, settings.eta)
        rows = reference.signed(X, np.ones(len(X)))
        for weights, (wrong, scores) in zip(history, answers, strict=True):
            assert wrong == reference.wrong(reference.signed(X, y), weights)
            assert list(map(float, scores)) == [float(reference.dot(x, weights)) for x in rows]


def test_marks_follow_the_tie_rule(monkeypatch):
    monkeypatch.setattr("perceptron_app.protocol.page._MOST_MARKS", 0)
    pages = [page_of(f"preset=and&eta=0.1&tie={tie}") for tie in ("positive", "negative")]
    for page, marks in zip(pages, evaluate("steps.map((k) => model.wrong(k))", pages), strict=True):
        run = page.result().run
        assert marks == [mistakes_at(run, step).tolist() for step in range(run.updates + 1)]


def true_scores(page, spots):
    """For each step and spot, to 150 digits. An RBF score of 1e-5000 is kept as it is."""
    run, settings = page.result().run, page.scene.settings
    X, y = run.problem.X.tolist(), run.problem.signs.tolist()

    def kernel(x, z):
        pairs = [(Decimal(repr(a)), Decimal(repr(b))) for a, b in zip(x, z, strict=True)]
        if settings.kernel == "rbf":
            square = sum((a - b) ** 2 for a, b in pairs)
            return (-square / (2 * Decimal(repr(settings.sigma)) ** 2)).exp()
        return (sum(a * b for a, b in pairs) + Decimal(repr(settings.offset))) ** settings.degree

    with localcontext(Context(prec=150)):
        rate = Decimal(repr(float(run.problem.rate)))
        table = []
        for step in range(run.updates + 1):
            amounts = np.bincount(run.indices[:step], minlength=len(y)) * y
            b = int(amounts.sum()) * settings.bias
            used = [(int(amounts[j]), X[j]) for j in np.flatnonzero(amounts)]
            row = []
            for z in spots:
                terms = [Decimal(b), *(amount * kernel(x, z) for amount, x in used)]
                row.append(rate * sum(sorted(terms, key=abs, reverse=True)))
            table.append(row)
        return table


@pytest.mark.parametrize("bias", [0, 1])
def test_kernel_shading_has_the_right_sign_however_narrow_or_wide(bias):
    kernels = ["polynomial&degree=3", *(f"rbf&sigma={sigma}" for sigma in (0.05, 0.3, 2, 500, 1e5))]
    pages = [page_of(f"preset=moons&bias={bias}&max_updates=12&kernel={it}") for it in kernels]
    spots = np.random.default_rng(1).uniform(-5, 5, (15, 2))
    asked = "((scores) => steps.map((k) => scores.at(k)))(new KernelScores(model, given, 0))"
    for page, values in zip(pages, evaluate(asked, pages, spots), strict=True):
        assert np.sign(values).tolist() == np.sign(true_scores(page, spots.tolist())).tolist()


@pytest.mark.parametrize(
    "link",
    [
        *(f"preset=xor&kernel=rbf&sigma={sigma}" for sigma in (0.03, 0.1, 1, 30, 10_000)),
        "preset=moons&kernel=rbf&sigma=0.2&eta=0.1&textbook=mitchell&max_updates=9",
        "preset=xor&kernel=polynomial&eta=0.1",
        "preset=iris&kernel=polynomial&degree=10&offset=0.3&bias=0&max_updates=9",
    ],
)
def test_a_printed_kernel_score_has_its_true_digits(link):
    page = page_of(link)
    spots = [*page.scene.points.X[:4].tolist(), [0.3, 0.9], [-1, 2]]
    (scores,) = evaluate("steps.map((k) => given.map((x) => model.score(k, x)))", [page], spots)
    for found, true in zip(np.ravel(scores), np.ravel(true_scores(page, spots)), strict=True):
        if "polynomial" in link:
            assert float(found) == float(true)
        elif abs(true) > 1e-100:
            assert found == pytest.approx(float(true), rel=1e-5, abs=0)
        else:
            assert (np.sign(found), abs(found) <= 1e-100) == (np.sign(true), True)


def test_scores_are_worded_as_precisely_as_they_are_known():
    links = [f"preset=xor&kernel={it}" for it in ("rbf&sigma=30", "rbf&sigma=0.01", "polynomial")]
    asked = "[[0, 0], [3, 0]].map((x) => scoreText(model, model.score(model.updates, x)))"
    wide, narrow, polynomial = evaluate(asked, map(page_of, links))
    assert (wide[0], narrow, polynomial[0]) == ("≈ −3.085e-7", ["≈ −1", "∈ (0, 1e-100)"], "= −2")


def test_a_very_wide_kernel_is_drawn_as_it_is_or_not_at_all():
    pages = [page_of(f"preset=xor&kernel=rbf&sigma={sigma}") for sigma in (10_000, 10**9)]
    drawn, refused = evaluate(VIEW, pages, AROUND_THE_GATES)
    boundary = next(it for it in drawn["under"] if it.get("line", {}).get("width") == 3)
    spots = np.array([it for it in zip(boundary["x"], boundary["y"], strict=True) if it[0]])
    # The true boundary is the cross through the middle of the square.
    assert np.abs(spots - 0.5).min(axis=1).max() < 0.02
    assert np.ptp(spots, axis=0) == pytest.approx([2.4, 2.4])
    assert (drawn["words"], refused["words"]) == (
        "",
        "Rounding hides the boundary, so it is not drawn.",
    )
    assert [trace for trace in refused["under"] if trace["mode"] == "lines"] == []
    assert evaluate("model.score(4, [0, 0])", pages[1:]) == [None]  # NaN


def test_distances_that_rounding_hides_are_not_drawn():
    points = Points.of([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]], [-1, 1, 1, -1])
    page = page_of("", Scene(points).with_settings(kernel="rbf", sigma=1e9))
    (drawing,) = evaluate(VIEW, [page], AROUND_THE_GATES)
    assert "Rounding hides the distances" in drawing["words"]
    assert [x for trace in drawing["under"] for x in trace["x"]] == []


@pytest.fixture
def sampled(monkeypatch):
    """Makes small runs count as long ones."""
    monkeypatch.setattr(sampling, "_MOST_PRODUCTS", 0)


LONG_RUNS = [
    "preset=noisy&size=300&max_updates=437",
    "preset=noisy&size=200&max_updates=300&tie=negative&eta=0.3333333333333333",
    "preset=stray&order=random&max_updates=250",
]


@pytest.mark.usefixtures("sampled")
def test_a_sampled_loss_still_prints_every_steps_own_figures():
    pages = [page_of(f"{link}&lens=loss") for link in LONG_RUNS]
    pages += [page_of("lens=loss", scene) for scene in tie_heavy_scenes()]
    answers = evaluate("[data, steps.map((k) => lossFigures(model, data, k))]", pages)
    assert all(data["sample"]["every"] > 10 for data, _ in answers[:3])
    for page, (data, figures) in zip(pages, answers, strict=True):
        true, steps = loss(page.result().run), data["sample"]["steps"]
        assert (steps[0], steps[-1]) == (0, len(figures) - 1)
        assert list(map(float, data["loss"])) == true.loss[steps].tolist()
        numbers = [[text.strip("≈ …").replace("–", "nan") for text in row] for row in figures]
        assert np.array(numbers, float) == pytest.approx(np.transpose(true), rel=1e-4, nan_ok=True)


@pytest.mark.usefixtures("sampled")
def test_a_sampled_pocket_still_prints_every_steps_own_mistakes():
    pages = [page_of(f"{link}&lens=oscillation&picture=pocket") for link in LONG_RUNS]
    asked = """[data, steps.map((k) =>
        keptMistakes(model, data.kept, data.mistakes, k, model.points, model.settings.tie))]"""
    for page, (data, counts) in zip(pages, evaluate(asked, pages), strict=True):
        run, steps = page.result().run, data["kept"]["sample"]["steps"]
        true = {"last": loss(run).mistakes, "pocket": pocket(run).mistakes}
        if run.cyclic:
            true["averaged"] = averaged(run).mistakes
            assert list(map(float, data["means"])) == averaged(run).weights.ravel().tolist()
        assert data["kept"]["pocketed"] == pocket(run).step.tolist()
        assert data["mistakes"] == {kind: it[steps].tolist() for kind, it in true.items()}
        assert counts == [{kind: it[k] for kind, it in true.items()} for k in range(len(counts))]


@pytest.mark.usefixtures("sampled")
def test_a_sampled_test_error_is_still_every_steps_own():
    page = page_of(f"{LONG_RUNS[0]}&lens=predict&holdout=0.3")
    asked = """[data, steps.map((k) =>
        keptMistakes(model, data.kept, data.test, k, model.test, "positive"))]"""
    ((data, counts),) = evaluate(asked, [page])
    result, steps = page.result(), data["kept"]["sample"]["steps"]
    true = error_curves(result.run, result.scene.test.X, result.scene.test.y)
    assert data["test"] == {kind: it[steps].tolist() for kind, it in true.items()}
    assert counts == [{kind: it[k] for kind, it in true.items()} for k in range(len(counts))]
