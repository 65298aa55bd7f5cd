"""Workbooks: sheets, typed cells, damage and limits."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from perceptron_app.tables import choose, read_table, select
from perceptron_core.errors import InputError

ROWS = [["a", "b", "kind"], [1.234, 2, False], [0.1, "4,5", True], [5, 6.125, False]]


def workbook(far_cell: str | None = None, **sheets: list[list[object]]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if far_cell:
            sheet[far_cell] = 1
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_numbers_text_numbers_and_booleans():
    table = read_table(workbook(Data=ROWS))
    found = select(table, choose(table))
    assert found.X.tolist() == [[1.234, 2], [0.1, 4.5], [5, 6.125]]
    assert (found.y.tolist(), found.classes) == ([-1, 1, -1], ("TRUE", "FALSE"))


def test_the_first_sheet_with_data_unless_one_is_named():
    other = [[datetime.date(2024, 1, day), day / 2, day % 2] for day in (1, 2, 3)]
    data = workbook(Empty=[], Notes=[["Read me"], ["Week 3"]], Data=ROWS, Other=other)
    table = read_table(data)
    assert (table.sheets, table.sheet) == (("Empty", "Notes", "Data", "Other"), "Data")
    table = read_table(data, "other")
    assert (table.sheet, table.head(1)) == ("Other", [["2024-01-01", "0.5", "1"]])
    with pytest.raises(InputError, match="The sheets are: Empty, Notes, Data, Other"):
        read_table(data, "Dta")
    with pytest.raises(InputError, match="empty"):
        read_table(data, "Empty")


def test_errors_give_the_row_that_the_spreadsheet_shows():
    rows = [[], [], *([None, *row] for row in [*ROWS, ["#DIV/0!", 1, True]])]
    table = read_table(workbook(Data=rows))
    with pytest.raises(InputError, match="Row 7, column “a”: “#DIV/0!”"):
        select(table, choose(table))


@pytest.mark.parametrize("cell", ["XFD1048576", "Z300000"])
def test_a_far_away_cell_is_refused(cell):
    with pytest.raises(InputError, match="far from the table"):
        read_table(workbook(far_cell=cell, Data=ROWS))


def archive_of(size: int) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(size))
    return out.getvalue()


def test_the_unpacked_size_is_capped():
    with pytest.raises(InputError, match="unpacks to more than 100 MB"):
        read_table(archive_of(101 * 1024 * 1024))


def test_broken_workbooks():
    for data in (workbook(Data=ROWS)[:2000], archive_of(10), b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(InputError, match="cannot be opened as a workbook"):
            read_table(data)
