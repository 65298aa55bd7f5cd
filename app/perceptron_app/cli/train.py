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
from typing import Literal, get_args, get_origin

from perceptron_app.cli import table_options
from perceptron_app.cli.train_report import facts, kept_weights, report, start_shown_back
from perceptron_app.limits import MAX_FILE_BYTES
from perceptron_app.results.result import Result, progress, run_scene
from perceptron_app.results.verdict import scale_hint
from perceptron_app.scene.files import looks_like_scene, read_scene
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import ABOUT, Settings
from perceptron_app.scene.value import Scene
from perceptron_app.tables import parse_number
from perceptron_app.text.i18n import Translator
from perceptron_core import InputError
from perceptron_core.relatives import RULES, good_eta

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
    add(
        "--test", metavar="FILE", help="a table of points to test on or, without labels, to predict"
    )
    table_options.describe(parser)
    add("--standardise", action="store_true", help="scale each feature to mean 0, deviation 1")
    for name, field in Settings.model_fields.items():
        flag, kind = name.replace("_", "-"), field.annotation
        label = ABOUT[name].label.format(b="b", rate="η")
        if kind is bool:
            add(f"--{flag}", action=argparse.BooleanOptionalAction, help=label)
        elif ABOUT[name].titles or get_origin(kind) is Literal:
            add(f"--{flag}", choices=list(ABOUT[name].titles or get_args(kind)), help=label)
        elif tuple in map(get_origin, (kind, *get_args(kind))):
            add(f"--{flag}", type=_numbers, metavar="N,N", help=label)
        else:
            add(f"--{flag}", type=_number, metavar="N", help=label)
    add("--pocket", action="store_true", help="also print the weights with the fewest mistakes")
    add("--averaged", action="store_true", help="also print the mean weights, over --max-epochs")
    add("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    scene, constant = _read(arguments)
    unlabelled = None
    if arguments.test:
        test = table_options.selection_to_test(_bytes(arguments.test), arguments, scene.points)
        if test.y.any():
            scene = replace(scene, test=scene.points.with_rows(test.X, test.y))
        else:
            unlabelled = test
    given = {name: getattr(arguments, name) for name in Settings.model_fields}
    scene = scene.with_settings(**{name: it for name, it in given.items() if it is not None})
    if arguments.standardise:
        if unlabelled and len(scene.for_training().points):
            points = Points.of(unlabelled.X, unlabelled.y)
            unlabelled = replace(unlabelled, X=points.standardised(scene.for_training().points).X)
        scene = scene.standardised()
    chose_rule = arguments.rule is not None or arguments.standardise
    if chose_rule and arguments.eta is None and scene.settings.rule in RULES:
        scene = scene.with_settings(eta=good_eta(scene.settings.rule, scene.points.X))
    if arguments.margin is not None and scene.settings.rule != "margin":
        raise InputError("--margin needs --rule margin.")
    scene.check()
    if constant and scene.settings.bias:
        _notify(
            f"“{constant[0]}” is constant, so it acts as a second bias. "
            "If it is meant as the only one, add --no-bias."
        )
    if arguments.json and (start := start_shown_back(scene.settings)):
        _notify(start)
    result = _train(scene)
    if hint := scale_hint(result, Translator()):
        _notify(f"{hint} Try --standardise.")
    kept = kept_weights(result, arguments.pocket, arguments.averaged)
    if arguments.json:
        print(json.dumps(facts(result, unlabelled) | kept))
    else:
        print(report(result, unlabelled, kept))


def _train(scene: Scene) -> Result:
    reporting = progress.set(_progress())
    try:
        return run_scene(scene, scene.settings.max_updates)
    finally:
        progress.reset(reporting)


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


def _read(arguments: argparse.Namespace) -> tuple[Scene, list[str]]:
    """The scene, and the names of any constant columns in a table."""
    name = arguments.file
    is_file = os.path.exists(name)  # noqa: PTH110 (a link may be too long for Path)
    is_link = not is_file and re.match(r"https?://|\??\w+=", name)
    data = b"" if is_link else _bytes(name)
    if is_link or looks_like_scene(data):
        if table_options.given(arguments) and not arguments.test:
            raise InputError("A link or scene file has no columns or classes to choose.")
        return _linked(name) if is_link else read_scene(data).scene, []
    found = table_options.selection_of(data, arguments)
    return Scene(Points.of(found.X, found.y, found.features, found.classes)), found.constant


def _progress() -> Callable[[int], None]:
    due = time.monotonic() + _PROGRESS_SECONDS

    def tell(updates: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            _notify(f"{updates:,} updates so far")
            due = time.monotonic() + _PROGRESS_SECONDS

    return tell
