"""A script that reads a workbook on standard input and prints one sheet as JSON.

calamine allocates a sheet's whole rectangle and aborts its process when that fails, so a damaged
workbook must not be opened in the server's own process. This imports nothing of the app, to start
quickly.
"""

import contextlib
import io
import json
import re
import sys
from typing import Any, NamedTuple

MAX_MEMORY = 1024**3
MAX_CELLS = 5_000_000  # in the rectangle around a sheet's filled cells
_VALUE = re.compile(r"[-+−$]?[\d.,]+(?:e[-+]?\d+|%)?|t|f|true|false", re.IGNORECASE)


class Request(NamedTuple):
    sheet: str | None  # None for the first that holds data
    too_large: list[str]  # sheets that must not be opened
    max_rows: int
    hyperlinks: bool


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has a value


def has_data(rows: list[tuple[int, list[str]]]) -> bool:
    """Whether two rows hold a number beside something else, unlike a cover sheet's."""
    filled = [[cell.strip() for cell in cells if cell] for _, cells in rows[:200]]
    return len([row for row in filled if len(row) > 1 and any(map(_VALUE.fullmatch, row))]) > 1


def rows_of(book: Any, name: str, request: Request) -> list[tuple[int, list[str]]] | None:
    """The filled rows of a sheet with their numbers, or None if it is too large."""
    import python_calamine as calamine

    if name in request.too_large:
        return None
    try:
        sheet = book.get_sheet_by_name(
            name, load_merged_cells=True, load_hyperlinks=request.hyperlinks
        )
        merged = sheet.merged_cell_ranges
        links = sheet.hyperlinks if request.hyperlinks else []
    except calamine.MergedCellsNotSupported, calamine.HyperlinksNotSupported:
        sheet, merged, links = book.get_sheet_by_name(name, load_merged_cells=False), [], []
    if sheet.height * sheet.width > MAX_CELLS:
        return None
    top, left = sheet.start or (0, 0)
    rows = dict(enumerate(sheet.to_python(preserve_errors=True), top))
    for (first_row, first_column), (last_row, last_column) in merged:
        start, stop = first_column - left, min(last_column - left + 1, sheet.width)
        if first_row in rows and 0 <= start < stop:
            value = rows[first_row][start]
            if isinstance(value, str):  # a title across columns must not look like a header
                stop = start + 1
            for row in range(first_row, min(last_row + 1, top + sheet.height)):
                rows[row][start:stop] = [value] * (stop - start)
    for link in links:
        (row, _), _ = link.range
        rows.setdefault(row, []).append(link.target or "")
    filled = [row for row in sorted(rows) if rows[row].count("") < len(rows[row])]
    return [
        (row + 1, list(map(cell_text, rows.pop(row)))) for row in filled[: request.max_rows + 1]
    ]


def read_sheet(data: bytes, request: Request) -> dict[str, Any]:
    """The sheets' names, and one sheet with its rows, which are None if it is too large."""
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    names = visible or [sheet.name for sheet in sheets]
    answer: dict[str, Any] = {"sheets": names, "sheet": None, "rows": []}
    if request.sheet in names:
        names = [request.sheet]
    elif request.sheet is not None:
        wanted = request.sheet.strip().casefold()
        names = [name for name in names if name.strip().casefold() == wanted]
    for name in names:
        rows = rows_of(book, name, request)
        if rows is None or has_data(rows):
            return answer | {"sheet": name, "rows": rows}
        if not answer["rows"]:
            answer |= {"sheet": name, "rows": rows}
    return answer


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(json.dumps(read_sheet(sys.stdin.buffer.read(), Request(*json.loads(sys.argv[1])))))
