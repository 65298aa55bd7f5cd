"""A script that reads a workbook on standard input and prints one sheet as JSON.

calamine allocates a sheet's whole rectangle and aborts its process when that fails, so a damaged
workbook must not be opened in the server's own process. This imports nothing of the app, to start
quickly.
"""

import contextlib
import io
import json
import sys
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 1024**3


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)


def has_data(rows: list[tuple[int, list[str]]]) -> bool:
    """Whether two rows hold a number beside something else, unlike a cover sheet's."""
    filled = ([cell for cell in cells if cell] for _, cells in rows[:200])
    return sum(len(row) > 1 and any(c[-1].isdigit() for c in row) for row in filled) > 1


def read_sheet(data: bytes, wanted: str | None, max_cells: int, max_rows: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = visible or [sheet.name for sheet in sheets]
    answer: dict[str, Any] = {"sheets": names, "sheet": None, "rows": []}
    if wanted is not None:
        names = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height * sheet.width > max_cells:
            return {"too_large": True}
        first_line = sheet.start[0] + 1 if sheet.start else 1
        rows = []
        rectangle: list[list[Any]] = sheet.to_python(preserve_errors=True)
        for line, cells in enumerate(rectangle, first_line):
            if cells.count("") < len(cells):
                rows.append((line, list(map(cell_text, cells))))
                if len(rows) > max_rows:
                    break
        if has_data(rows):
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
    print(json.dumps(read_sheet(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))))
