"""From a file's bytes to its points: cells, then rows, then columns, then points."""

import copy
from bisect import bisect_left

from perceptron_app.limits import MEGABYTE
from perceptron_app.tables.cells import clean, shorten
from perceptron_app.tables.grid import Grid, too_large
from perceptron_app.tables.layout import find_layout
from perceptron_app.tables.points import read_points
from perceptron_app.tables.reading import Choices, PreviewRow, Problem, Reading
from perceptron_app.tables.selection import select
from perceptron_app.tables.table import Table, table_of
from perceptron_app.tables.text_files import read_text
from perceptron_app.tables.workbooks import is_workbook, read_workbook
from perceptron_core.support.errors import InputError

MAX_BYTES = 10 * MEGABYTE  # an untouched points CSV may reach MAX_FILE_BYTES
_HEAD_ROWS = 12
_TAIL_ROWS = 4


def read(data: bytes, choices: Choices | None = None) -> Reading:
    """Read a text table or a workbook. Bad input is reported in the result, never raised."""
    reading = Reading(choices or Choices())
    grid = table = None
    try:
        grid = _read_cells(data, reading)
        table = table_of(grid, find_layout(grid, reading))
        reading.selection = select(table, reading)
    except InputError as error:
        # A copy, because the traceback would keep the whole table alive.
        reading.error = Problem(copy.copy(error), reading.topic)
    if grid is not None:
        _add_preview(grid, table, reading)
    return reading


def _read_cells(data: bytes, reading: Reading) -> Grid:
    if grid := read_points(data):
        reading.choose(encoding="utf-8")
        return grid
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return read_workbook(data, reading) if is_workbook(data) else read_text(data, reading)


def _add_preview(grid: Grid, table: Table | None, reading: Reading) -> None:
    """Show both ends of the file, and the rows around the header and the ends of the data."""
    made, count = reading.choices, len(grid.lines)
    shown = {*range(_HEAD_ROWS), *range(count - _TAIL_ROWS, count)}
    for line in filter(None, (made.header, made.first, made.last)):
        at = bisect_left(grid.lines, line)
        shown |= {at - 1, at, at + 1}
    rows = {grid.lines[at]: grid.cells(at) for at in sorted(shown) if 0 <= at < count}
    if table:
        names = {column.at: column.name for column in table.columns}
        used = set(reading.selection.lines if reading.selection else table.lines)
    else:
        names = {at: f"x{at + 1}" for at in range(max(map(len, rows.values())))}
        used = set()
    reading.columns = tuple(names.values())

    for line, row in rows.items():
        cells = [row[at] if at < len(row) else "" for at in names]
        if table and line == made.header:
            cells = [clean(column.name) if column.title else "" for column in table.columns]
        elif names and line not in used and "".join(cells) != "".join(row):
            cells = [clean(" ".join(row))] + [""] * (len(names) - 1)  # text beside the table
        shortened = list(map(shorten, cells))
        if line == made.header:
            reading.preview.append(PreviewRow(line, shortened, "header"))
        else:
            reading.preview.append(
                PreviewRow(line, shortened, "used" if line in used else "unused")
            )
