"""What `perceptron-lab train` prints: a report to read, or facts for JSON."""

from typing import Any

from perceptron_app.exports.step_table import StepTable
from perceptron_app.results.in_force import start_in_symbols
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.results.verdict import bound_texts, has_bound, verdict_of
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.tables import Selection, number_or_none
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import plain, vector
from perceptron_core import Run, averaged, pocket, train
from perceptron_core.analysis.pocket import Averaged, Pocket

_SHORT_RUN = 50

Kept = dict[str, dict[str, Any]]


def report(result: Result, unlabelled: Selection | None, kept: Kept) -> str:
    t, run, scene = Translator(), result.run, result.scene
    verdict = verdict_of(result, t)
    positive, negative = _class_names(scene.points)
    lines = [
        f"{_counted(len(scene.points), 'row')}; features: {', '.join(scene.points.axis_names)}",
        f"+1 is {positive}; -1 is {negative}",
    ]
    if start := start_shown_back(scene.settings):
        lines.append(start)
    lines += [
        "",
        f"{verdict.title}. {verdict.detail}",
        "; ".join(filter(None, (f"k = {run.updates:,}", *bound_texts(result, t)))),
    ]
    if run.w is not None:
        lines.append(f"w = {vector(run.w)}")
    if scene.settings.dual:
        lines.append(f"{notation_of(scene.settings).symbols.dual} = {vector(run.alpha)}")
    notation = notation_of(scene.settings)
    lines.append(f"{notation.symbols.b} = {plain(notation.sign * run.b)}")
    if test := scene.test:
        error = _test_error(run, test)
        lines.append(f"test error = {error:.4g} on {_counted(len(test), 'point')}")
    if not run.by_the_book:
        lines.append(f"η = {plain(run.problem.eta)}")
    for name, line in kept.items():
        weights = (
            f"w = {vector(line['w'])}, {notation.symbols.b} = {plain(notation.sign * line['b'])}"
        )
        tested = f"; test error = {line['test_error']:.4g}" if "test_error" in line else ""
        lines.append(f"{name}: {weights}; {_counted(line['mistakes'], 'mistake')}{tested}")
    if run.updates <= _SHORT_RUN:
        lines += ["", StepTable(result, t).aligned_text()]
    if unlabelled:
        lines += ["", "The test file has no labels. The predictions are:"]
        predictions = zip(unlabelled.lines, _predictions(result, unlabelled), strict=True)
        lines += [f"row {line}: {name}" for line, name in predictions]
    return "\n".join(lines)


def facts(result: Result, unlabelled: Selection | None) -> dict[str, Any]:
    run, points = result.run, result.scene.points
    found = {
        "rows": len(points),
        "features": points.axis_names,
        "classes": _class_names(points),
        "outcome": run.outcome,
        "updates": run.updates,
        "w": None if run.w is None else run.w.tolist(),
        "b": run.b,
        "cycle": run.cycle,
        "per_epoch": run.per_epoch,
    }
    for name in ("separable", "R", "gamma", "bound"):
        found[name] = getattr(result.found, name, None)
    if not run.by_the_book:
        found |= {"rule": run.rule, "eta": run.problem.eta}
    if not has_bound(result):
        found["bound"] = None
    if test := result.scene.test:
        found["test_error"] = _test_error(run, test)
    if unlabelled:
        found["predictions"] = [_as_json(name) for name in _predictions(result, unlabelled)]
        found["predicted_rows"] = unlabelled.lines
    if result.scene.settings.dual:
        found["alpha"] = run.alpha.tolist()
    return found


def start_shown_back(settings: Settings) -> str:
    """Only where the book's symbols could be read in another order than w, then b."""
    if not settings.start or notation_of(settings).symbols.b == "b":
        return ""
    return f"start: {start_in_symbols(settings)}"


def kept_weights(result: Result, with_pocket: bool, with_averaged: bool) -> Kept:
    """The pocket's and the averaged weights, if they were asked for."""
    run, scene = result.run, result.scene
    found: dict[str, Pocket | Averaged] = {}
    if with_pocket:
        found["pocket"] = pocket(run)
    if with_averaged:
        found["averaged"] = averaged(run, scene.settings.max_epochs)
    kept = {}
    for name, lines in found.items():
        *w, b = lines.weights[-1].tolist()
        kept[name] = {"w": w, "b": b, "mistakes": int(lines.mistakes[-1])}
        if scene.test:
            tie = scene.settings.tie
            standing = train(scene.points.X, scene.points.y, start=[*w, b], tie=tie, max_updates=0)
            kept[name]["test_error"] = _test_error(standing, scene.test)
    return kept


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _class_names(points: Points) -> list[str]:
    positive, negative = points.classes
    return [positive or "+1", negative or ("the rest" if positive else "-1")]


def _test_error(run: Run, test: Points) -> float:
    return int((run.predict(test.X) != test.y).sum()) / len(test)


def _predictions(result: Result, unlabelled: Selection) -> list[str]:
    positive, negative = _class_names(result.scene.points)
    return [positive if sign > 0 else negative for sign in result.run.predict(unlabelled.X)]


def _as_json(name: str) -> str | int:
    """A class that is a whole number is a number in JSON too."""
    number = number_or_none(name)
    return int(number) if number is not None and number.is_integer() else name
