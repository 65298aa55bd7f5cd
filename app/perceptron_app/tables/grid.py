"""Raw cells, as text files and workbooks both yield them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from perceptron_app.tables.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    TOP_ROWS,
    too_many_columns,
    too_many_rows,
)

SPACES = " "
WORKBOOK = ""


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    separator: str  # a character, SPACES or WORKBOOK
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def filled_rows(rows: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """Drop the blank rows, and stop reading as soon as a limit is passed."""
    kept: list[Row] = []
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        if len(cells) > MAX_COLUMNS:
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise too_many_columns()
            cells = cells[:MAX_COLUMNS]
        kept.append(Row(line, cells))
        if len(kept) > MAX_ROWS + TOP_ROWS:
            raise too_many_rows()
    return kept
