"""What `perceptron-lab train` prints: a report to read, or facts for JSON."""

from typing import Any

from perceptron_app.exports.step_table import StepTable
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.results.verdict import bound_texts, verdict_of
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.tables import Selection, number_or_none
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import plain, variable, vector

_SHORT_RUN = 50


def report(result: Result, unlabelled: Selection | None) -> str:
    t, run, scene = Translator(), result.run, result.scene
    verdict = verdict_of(result, t)
    positive, negative = _class_names(scene.points)
    lines = [
        f"{_counted(len(scene.points), 'row')}; features: {', '.join(scene.points.axis_names)}",
        f"+1 is {positive}; -1 is {negative}",
    ]
    if start := start_in_symbols(scene.settings):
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
        error = _test_error(result, test)
        lines.append(f"test error = {error:.4g} on {_counted(len(test), 'point')}")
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
    if test := result.scene.test:
        found["test_error"] = _test_error(result, test)
    if unlabelled:
        found["predictions"] = [_as_json(name) for name in _predictions(result, unlabelled)]
        found["predicted_rows"] = unlabelled.lines
    if result.scene.settings.dual:
        found["alpha"] = run.alpha.tolist()
    return found


def start_in_symbols(settings: Settings) -> str:
    """A start is typed as w, then b. A book that writes w₀ or θ could suggest something else."""
    notation = notation_of(settings)
    if not settings.start or notation.symbols.b == "b":
        return ""
    *weights, bias = settings.start
    parts = [f"w{variable(n)[1:]} = {plain(weight)}" for n, weight in enumerate(weights, 1)]
    return f"start: {', '.join(parts)}, {notation.symbols.b} = {plain(notation.sign * bias)}"


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _class_names(points: Points) -> list[str]:
    positive, negative = points.classes
    return [positive or "+1", negative or ("the rest" if positive else "-1")]


def _test_error(result: Result, test: Points) -> float:
    return int((result.run.predict(test.X) != test.y).sum()) / len(test)


def _predictions(result: Result, unlabelled: Selection) -> list[str]:
    positive, negative = _class_names(result.scene.points)
    return [positive if sign > 0 else negative for sign in result.run.predict(unlabelled.X)]


def _as_json(name: str) -> str | int:
    """A class that is a whole number is a number in JSON too."""
    number = number_or_none(name)
    return int(number) if number is not None and number.is_integer() else name
