"""The points CSV, which opens in a spreadsheet and reads back to the same points and names."""

import codecs
import csv
import io
import json
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from perceptron_app.limits import MAX_FEATURES, MAX_FILE_BYTES, MAX_NUMBERS, MAX_POINTS
from perceptron_app.tables.cells import clean_row
from perceptron_app.tables.grid import Grid, too_large, too_many_numbers, too_many_rows
from perceptron_app.text.notation import variable
from perceptron_core.support.inputs import as_numbers

# This title tells the reader that every other column is a feature, whatever it is called.
# The classes' names follow it as JSON: no cell could hold the name of a class without points.
_LABEL_TITLE = "label (±1)"
# The apostrophe is guarded too, so that the guard can be taken off again.
_FORMULA_STARTS = tuple("=+-@＝＋－＠'")
_ROWS_AT_ONCE = 1000


def as_text_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return "'" + text if risky else text


def _title(name: str, number: int) -> str:
    default = variable(number)
    if name == default:  # the apostrophe tells it from a feature without a name
        return "'" + name
    return as_text_cell(name) or default


def feature_name(title: str, number: int) -> str:
    """The name that was written as this title."""
    if title == variable(number):
        return ""
    return title[1:] if _title(title[1:], number) == title else title


def class_titles(title: str) -> dict[str, str] | None:
    """The names of the labels 1 and -1, if this is the title of a points CSV's last column."""
    if not title.startswith(_LABEL_TITLE):
        return None
    try:
        positive, negative = json.loads(title.removeprefix(_LABEL_TITLE) or '["", ""]')
    except ValueError, TypeError, RecursionError:
        return None
    return {"1": str(positive), "-1": str(negative)}


def write_points(
    X: ArrayLike, y: ArrayLike, features: Sequence[str], classes: Sequence[str] = ("", "")
) -> bytes:
    from pydantic_core import to_json  # spells floats exactly, several times faster than repr

    names = f" {json.dumps(list(classes), ensure_ascii=False)}" if any(classes) else ""
    titles = [_title(name, number) for number, name in enumerate(features, 1)]
    header = io.StringIO()
    csv.writer(header, quoting=csv.QUOTE_ALL).writerow([*titles, _LABEL_TITLE + names])
    # Without the BOM, Excel reads the file in the local code page.
    parts = [header.getvalue().encode("utf-8-sig", errors="replace")]
    rows = np.column_stack([np.asarray(X), np.asarray(y)]) + 0.0
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        # JSON's [[1.0,2.5,1.0],[3.0,4.0,-1.0]] becomes the lines 1,2.5,1 and 3,4,-1.
        text = to_json(rows[start : start + _ROWS_AT_ONCE].tolist())[2:-2] + b"],["
        parts.append(text.replace(b".0],[", b"\r\n").replace(b".0,", b","))
    return b"".join(parts)


def read_points(data: bytes) -> Grid | None:
    """A quick way through an untouched points CSV, whose titles are kept exactly."""
    if not data.startswith(codecs.BOM_UTF8 + b'"'):
        return None
    file = io.BytesIO(data)
    file.seek(len(codecs.BOM_UTF8))
    reader = csv.reader(line.decode() for line in file)
    try:
        titles = next(reader)
    except csv.Error, UnicodeError:
        return None
    if class_titles(titles[-1]) is None or len(titles) > MAX_FEATURES + 1:
        return None
    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    if data.count(b"\n", file.tell()) > MAX_POINTS:
        raise too_many_rows()
    if data.count(b",", file.tell()) > MAX_NUMBERS:
        raise too_many_numbers()
    if re.compile(rb"e-\d\d\d").search(data, file.tell()):  # it could be rounded to 0
        return None
    rows = [row.decode("latin-1").strip().replace(",", "\t") for row in file]
    numbers = np.empty((0, len(titles)))
    try:
        if any(rows):
            numbers = as_numbers(np.loadtxt(rows, delimiter="\t", comments=None, ndmin=2), "X")
    except ValueError:
        return None
    if numbers.shape != (len(rows), len(titles)):
        return None
    first = reader.line_num + 1
    lines = [1, *range(first, first + len(rows))]
    return Grid(lines, [clean_row(titles), *rows], ",", titles, numbers)
