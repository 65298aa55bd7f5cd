"""The options that say how a table is read."""

import argparse
import csv
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace

from perceptron_app import tables
from perceptron_app.scene.points import Points
from perceptron_app.scene.test_sets import read_test
from perceptron_app.tables.cells import listing
from perceptron_core import InputError

_LONGEST_GUESS = 100
_FOR_BOTH_FILES = ("encoding", "header", "label", "features", "positive", "negative")
_OPTIONS: dict[str | None, str] = {
    "sheet": "--sheet NAME",
    "encoding": "--encoding NAME",
    "header": "--header N (0 for none)",
    "first": "--rows FIRST-LAST",
    "last": "--rows FIRST-LAST",
    "label": "--label COL",
    "features": "--features COL,COL",
    "positive": "--classes POSITIVE,NEGATIVE",
    "negative": "--classes POSITIVE,NEGATIVE",
}


def _items(text: str) -> tuple[str, ...]:
    return tuple(next(csv.reader([text], skipinitialspace=True), []))


def _rows(text: str) -> tuple[int | None, ...]:
    if not (ends := re.fullmatch(r"(\d*)-(\d*)", text)):
        raise argparse.ArgumentTypeError("give two row numbers, such as 2-101, or 2- for the rest")
    return tuple(int(end) if end else None for end in ends.groups())


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--label", metavar="COL", help="the label column: a name, or a number from 1")
    add("--features", type=_items, metavar="COL,COL", help="the feature columns")
    add(
        "--classes", type=_items, metavar="POSITIVE,NEGATIVE", help="or one class, against the rest"
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--header", type=int, metavar="N", help="the header's row number, or 0 for none")
    add("--rows", type=_rows, metavar="FIRST-LAST", help="the row numbers of the data")
    add("--encoding", metavar="NAME", help="of a text file, such as gbk or cp1252")


def given(arguments: argparse.Namespace) -> bool:
    return _choices(arguments) != tables.Choices()


def selection_of(data: bytes, arguments: argparse.Namespace) -> tables.Selection:
    """The points of a table, with untitled features named by their column. A doubt stops it."""
    reading = tables.read(data, _choices(arguments))
    for note in reading.notes:
        print(note, file=sys.stderr, flush=True)
    # Doubts come first, since an error may only follow from a wrong guess.
    for message, choice in reading.doubts:
        advice = f"Choose with {_OPTIONS[choice]}."
        if guess := _guess(reading.choices, choice):
            advice += f" The best guess is {guess}."
        raise InputError("{problem} {advice}", problem=message, advice=advice)
    if reading.error:
        message, choice = reading.error
        if choice is None:
            raise message
        raise InputError("{problem} See {option}.", problem=message, option=_OPTIONS[choice])
    assert reading.selection is not None
    pairs = zip(reading.selection.features, reading.choices.features or (), strict=True)
    return replace(reading.selection, features=tuple(title or name for title, name in pairs))


def selection_to_test(
    data: bytes, arguments: argparse.Namespace, training: Points
) -> tables.Selection:
    """The points of the `--test` file. Every message names that file."""
    # The rows and the sheet that were chosen are the training file's.
    choices = replace(_choices(arguments), sheet=None, first=None, last=None)
    reading = read_test(data, choices, training)
    for note in reading.notes:
        print(f"{arguments.test}: {note}", file=sys.stderr, flush=True)
    for message, choice in filter(None, (*reading.doubts, reading.error)):
        advice = f" See {_OPTIONS[choice]}." if choice in _FOR_BOTH_FILES else ""
        raise InputError("{file}: {it}{advice}", file=arguments.test, it=message, advice=advice)
    assert reading.selection is not None
    if len(reading.selection.features) != training.width:
        raise InputError(
            "{file}: A test file needs the features {wanted}, but its columns are {found}.",
            file=arguments.test,
            wanted=listing(training.axis_names),
            found=listing(reading.columns),
        )
    return reading.selection


def _guess(made: tables.Choices, choice: str | None) -> str:
    """The option that would confirm the reader's guess, if it is short enough to type."""
    option = _OPTIONS[choice].split()[0]
    values: dict[str, Sequence[object]] = {
        "--header": [made.header],
        "--rows": [f"{made.first}-" if choice == "first" else f"{made.first}-{made.last}"],
        "--label": [made.label],
        "--features": made.features or [None],
        "--classes": [made.positive, made.negative],
    }
    items = [str(value) for value in values[option] if value is not None]
    text = ",".join(items)
    if not text or len(text) > _LONGEST_GUESS or any("," in item for item in items):
        return ""
    return f"{option}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def _choices(arguments: argparse.Namespace) -> tables.Choices:
    classes = arguments.classes or ()
    if len(classes) > 2:
        raise InputError("--classes takes POSITIVE,NEGATIVE, or one class against the rest.")
    positive = negative = None
    if classes:
        positive = classes[0]
        negative = classes[1] if len(classes) == 2 else tables.THE_REST
    first, last = arguments.rows or (None, None)
    return tables.Choices(
        sheet=arguments.sheet,
        encoding=arguments.encoding,
        header=arguments.header,
        first=first,
        last=last,
        label=arguments.label,
        features=arguments.features or None,
        positive=positive,
        negative=negative,
    )
