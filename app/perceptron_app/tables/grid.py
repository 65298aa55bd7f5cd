"""Raw cells, as text files and workbooks both yield them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from perceptron_app.limits import MAX_FEATURES, MAX_POINTS, MEGABYTE
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

MAX_COLUMNS = 256  # leaves room for the label, ids and text beside the features
TOP_ROWS = 200  # the titles and the header are looked for in these
SPACES = " "
WORKBOOK = ""


class Grid(NamedTuple):
    lines: list[int]  # each row's number in an editor or a spreadsheet
    rows: Sequence[list[str]]  # none is blank
    separator: str  # a character, SPACES or WORKBOOK
    numbers: Floats | None = None  # of an untouched points CSV, below its header


def grid_of(rows: Iterable[tuple[int, list[str]]], separator: str) -> Grid:
    """Drop the blank rows, and stop reading as soon as a limit is passed."""
    lines, kept = [], []
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        if len(cells) > MAX_COLUMNS:
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise InputError(
                    "The table has more than {limit} columns. "
                    "At most {features} features can be used.",
                    limit=MAX_COLUMNS,
                    features=MAX_FEATURES,
                )
            cells = cells[:MAX_COLUMNS]
        lines.append(line)
        kept.append(cells)
        if len(kept) > MAX_POINTS + TOP_ROWS:
            raise too_many_rows()
    if not kept:
        raise InputError("The table is empty.")
    return Grid(lines, kept, separator)


def too_large(size: int) -> InputError:
    return InputError(
        "The file is larger than {limit} MB, which is the limit.", limit=size // MEGABYTE
    )


def too_many_rows() -> InputError:
    return InputError("The table has more than {limit} rows, which is the limit.", limit=MAX_POINTS)
