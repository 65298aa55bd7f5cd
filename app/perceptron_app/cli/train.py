"""`perceptron-lab train FILE`: answer keys and marking scripts. It never imports Streamlit."""

import argparse
import json
import os
import re
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from perceptron_app.cli import table_options
from perceptron_app.exports.step_table import StepTable
from perceptron_app.limits import MAX_FILE_BYTES
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result, progress, run_scene
from perceptron_app.results.verdict import bound_texts, scale_hint, verdict_of
from perceptron_app.scene.files import looks_like_scene, read_scene
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import ABOUT, Settings
from perceptron_app.scene.value import Scene
from perceptron_app.tables import parse_number
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import plain, vector
from perceptron_core import InputError
from perceptron_core.training import DEFAULT_UPDATES

_SHORT_RUN = 50
_PROGRESS_SECONDS = 1.0


def _number(text: str) -> float:
    try:
        return parse_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _numbers(text: str) -> list[float]:
    cells = re.split(r"[][(),;]", text)  # so that a column vector, [[1], [2], [0]], will do
    return [_number(cell) for cell in cells if cell.strip()]


def describe(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=run)
    add = parser.add_argument
    add("file", metavar="FILE_OR_LINK", help="a table (CSV, text, Excel), a scene file or a link")
    add("--test", metavar="FILE", help="a table of points to test on")
    table_options.describe(parser)
    add("--standardise", action="store_true", help="scale each feature to mean 0, deviation 1")
    for name, field in Settings.model_fields.items():
        flag, kind, label = (
            name.replace("_", "-"),
            field.annotation,
            ABOUT[name].label.format(b="b", rate="η"),
        )
        if kind is bool:
            add(f"--{flag}", action=argparse.BooleanOptionalAction, help=label)
        elif ABOUT[name].titles or get_origin(kind) is Literal:
            add(f"--{flag}", choices=list(ABOUT[name].titles or get_args(kind)), help=label)
        elif tuple in map(get_origin, (kind, *get_args(kind))):
            add(f"--{flag}", type=_numbers, metavar="N,N", help=label)
        else:
            add(f"--{flag}", type=_number, metavar="N", help=label)
    add("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    scene = _read(arguments)
    if arguments.test:
        test = table_options.selection_of(_bytes(arguments.test), arguments, scene.points)
        scene = replace(scene, test=Points.of(test.X, test.y, test.features, test.classes))
    given = {name: getattr(arguments, name) for name in Settings.model_fields}
    scene = scene.with_settings(**{name: it for name, it in given.items() if it is not None})
    scene = scene.standardised() if arguments.standardise else scene
    scene.check()
    limit, reporting = scene.settings.max_updates, progress.set(_progress())
    try:
        result = run_scene(scene, DEFAULT_UPDATES if limit is None else limit)
    finally:
        progress.reset(reporting)
    if hint := scale_hint(result, Translator()):
        _notify(f"{hint} Try --standardise.")
    print(json.dumps(_facts(result)) if arguments.json else _report(result))


def _notify(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _bytes(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError("Cannot read {file}: {cause}.", file=name, cause=error.strerror) from None


def _linked(link: str) -> Scene:
    from perceptron_app.session.places import open_link  # a file needs none of this
    from perceptron_app.session.visitor import Visitor

    visitor = Visitor()
    bare = visitor.history
    open_link(visitor, link.partition("#")[0].split("?", 1)[-1])
    if visitor.history is bare:
        raise InputError("That link holds no points. A big scene travels as its scene file.")
    return visitor.scene


def _read(arguments: argparse.Namespace) -> Scene:
    is_link = re.match(r"https?://|\??\w+=", arguments.file) and not os.path.exists(arguments.file)  # noqa: PTH110 (a link may be too long for Path)
    data = b"" if is_link else _bytes(arguments.file)
    if is_link or looks_like_scene(data):
        if table_options.given(arguments) and not arguments.test:
            raise InputError("A link or scene file has no columns or classes to choose.")
        return _linked(arguments.file) if is_link else read_scene(data).scene
    selection = table_options.selection_of(data, arguments)
    return Scene(Points.of(selection.X, selection.y, selection.features, selection.classes))


def _progress() -> Callable[[int], None]:
    due = time.monotonic() + _PROGRESS_SECONDS

    def report(updates: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            _notify(f"{updates:,} updates so far")
            due = time.monotonic() + _PROGRESS_SECONDS

    return report


def _class_names(points: Points) -> list[str]:
    positive, negative = points.classes
    return [positive or "+1", negative or ("the rest" if positive else "-1")]


def _test_error(result: Result, test: Points) -> float:
    return int((result.run.predict(test.X) != test.y).sum()) / len(test)


def _facts(result: Result) -> dict[str, Any]:
    run, points = result.run, result.scene.points
    facts = {
        "rows": len(points),
        "features": points.axis_names,
        "classes": _class_names(points),
        "outcome": run.outcome,
        "updates": run.updates,
        "w": None if run.w is None else run.w.tolist(),
        "b": run.b,
        "cycle": run.cycle,
        "per_epoch": run.per_epoch,
        **{
            name: getattr(result.found, name, None) for name in ("separable", "R", "gamma", "bound")
        },
    }
    if test := result.scene.test:
        facts["test_error"] = _test_error(result, test)
    return facts | {"alpha": run.alpha.tolist()} if result.scene.settings.dual else facts


def _report(result: Result) -> str:
    t, run, points = Translator(), result.run, result.scene.points
    verdict = verdict_of(result, t)
    positive, negative = _class_names(points)
    lines = [
        f"{len(points):,} rows; features: {', '.join(points.axis_names)}",
        f"+1 is {positive}; -1 is {negative}",
        "",
        f"{verdict.title}. {verdict.detail}",
        "; ".join(filter(None, (f"k = {run.updates:,}", *bound_texts(result, t)))),
    ]
    if run.w is not None:
        lines.append(f"w = {vector(run.w)}")
    notation = notation_of(result.scene.settings)
    if result.scene.settings.dual:
        lines.append(f"{notation.symbols.dual} = {vector(run.alpha)}")
    lines.append(f"{notation.symbols.b} = {plain(notation.sign * run.b)}")
    if test := result.scene.test:
        lines.append(f"test error = {_test_error(result, test):.4g} on {len(test):,} points")
    if run.updates <= _SHORT_RUN:
        lines += ["", StepTable(result, t).aligned_text()]
    return "\n".join(lines)
