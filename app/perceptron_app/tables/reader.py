"""From a file's bytes to its points, with a preview of how they were found."""

import copy
from bisect import bisect_left

from perceptron_app.limits import MAX_POINTS, MEGABYTE
from perceptron_app.tables.cells import clean, listing, shorten
from perceptron_app.tables.grid import Grid, too_large, too_many_rows
from perceptron_app.tables.layout import find_layout
from perceptron_app.tables.points import read_points
from perceptron_app.tables.reading import Choices, Draft, PreviewRow, Problem, Reading, Role
from perceptron_app.tables.selection import select
from perceptron_app.tables.table import Table, table_of
from perceptron_app.tables.text_files import read_text
from perceptron_app.tables.workbooks import is_workbook, read_workbook
from perceptron_core.support.errors import InputError

MAX_BYTES = 10 * MEGABYTE  # an untouched points CSV may reach MAX_FILE_BYTES
_HEAD_ROWS = 12
_TAIL_ROWS = 4


def read(data: bytes, choices: Choices = Choices()) -> Reading:  # noqa: B008 (frozen)
    """Read a text table or a workbook. Bad input is reported in the result, never raised."""
    draft = Draft(choices)
    grid = table = selection = error = None
    used: list[int] = []
    try:
        grid = _grid(data, draft)
        table = table_of(grid, *find_layout(grid, draft))
        used = table.lines
        _check(grid, table, draft)
        selection, used = select(table, draft)
    except InputError as cause:
        # A copy, because the traceback would keep the whole table alive.
        error = Problem(copy.copy(cause), draft.topic)
    columns, preview = ((), []) if grid is None else _preview(grid, table, draft.made, set(used))
    found = draft.made, draft.sheets, preview, columns, draft.classes
    return Reading(*found, selection, error, tuple(draft.doubts), tuple(draft.notes))


def _grid(data: bytes, draft: Draft) -> Grid:
    if grid := read_points(data):
        draft.settle(encoding="utf-8")
        return grid
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return read_workbook(data, draft) if is_workbook(data) else read_text(data, draft)


def _check(grid: Grid, table: Table, draft: Draft) -> None:
    draft.topic = "first"
    if len(table.lines) > MAX_POINTS:
        raise too_many_rows()
    if not table.lines and not (grid.numbers is not None and len(grid.lines) == 1):
        raise InputError("The table has no rows of numbers.")
    draft.topic = None
    if len(table.columns) < 2:
        raise InputError(
            "The table has only one column, but it needs a feature and a label. "
            "Separate columns with commas, semicolons, tabs or spaces."
        )
    if skipped := sorted(set(grid.lines) - {draft.made.header, *table.lines}):
        rows = listing(list(map(str, skipped)))
        draft.notes.append(InputError("Rows not read as data: {rows}.", rows=rows))


def _preview(
    grid: Grid, table: Table | None, made: Choices, used: set[int]
) -> tuple[tuple[str, ...], list[PreviewRow]]:
    count = len(grid.lines)
    shown = {*range(_HEAD_ROWS), *range(count - _TAIL_ROWS, count)}
    for line in filter(None, (made.header, made.first, made.last)):
        at = bisect_left(grid.lines, line)
        shown |= {at - 1, at, at + 1}
    rows = {grid.lines[at]: grid.rows[at] for at in sorted(shown) if 0 <= at < count}
    names = {column.at: column.name for column in table.columns} if table else {}
    names = names or {at: f"x{at + 1}" for at in range(max(map(len, rows.values())))}
    preview = []
    for line, row in rows.items():
        if table and line == made.header:
            cells = [column.name if column.title else "" for column in table.columns]
        else:
            cells = [row[at] if at < len(row) else "" for at in names]
            if "".join(cells) != "".join(row) and line not in used:  # text beside the table
                cells = [" ".join(row), *[""] * (len(names) - 1)]
        cells = [shorten(clean(cell)) for cell in cells]
        role: Role = "header" if line == made.header else "used" if line in used else "unused"
        preview.append(PreviewRow(line, cells, role))
    return tuple(names.values()), preview
