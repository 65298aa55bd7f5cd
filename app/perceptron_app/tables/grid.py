"""The cells of a file, as text files and workbooks both yield them."""

from collections.abc import Iterable
from typing import NamedTuple

from perceptron_app.limits import MAX_FEATURES, MAX_NUMBERS, MAX_POINTS, MEGABYTE
from perceptron_app.tables.cells import clean_row
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

MAX_COLUMNS = 1000  # leaves room for the label, ids and text beside the features
TOP_ROWS = 200  # the titles and the header are looked for in these
SPACES = " "
WORKBOOK = ""


class Grid(NamedTuple):
    """A row is one string with tabs in it. A string for each cell takes 20 times the memory."""

    lines: list[int]  # each row's number in an editor or a spreadsheet
    rows: list[str]  # none is blank
    separator: str  # the file's: a character, SPACES or WORKBOOK
    # An untouched points CSV is read in one go. Its rows serve only for the preview.
    exact_titles: list[str] | None = None
    exact_numbers: Floats | None = None

    def cells(self, at: int) -> list[str]:
        return self.rows[at].split("\t")


def grid_of(rows: Iterable[tuple[int, list[str]]], separator: str) -> Grid:
    """Drop the blank rows, and stop reading as soon as a limit is passed."""
    grid = Grid([], [], separator)
    for line, cells in rows:
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise InputError(
                "The table has more than {limit} columns. At most {features} features can be used.",
                limit=MAX_COLUMNS,
                features=MAX_FEATURES,
            )
        row = clean_row(cells[:MAX_COLUMNS])
        if row.strip():
            grid.lines.append(line)
            grid.rows.append(row)
        if len(grid.rows) > MAX_POINTS + TOP_ROWS:
            raise too_many_rows()
    if not grid.rows:
        raise InputError("The table is empty.")
    return grid


def too_large(size: int) -> InputError:
    return InputError(
        "The file is larger than {limit} MB, which is the limit.", limit=size // MEGABYTE
    )


def too_many_rows() -> InputError:
    return InputError("The table has more than {limit} rows, which is the limit.", limit=MAX_POINTS)


def too_many_numbers() -> InputError:
    return InputError(
        "The table has more than {limit:,} numbers, which is the limit.", limit=MAX_NUMBERS
    )
