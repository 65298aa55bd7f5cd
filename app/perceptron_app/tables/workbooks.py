"""Cells from one sheet of a workbook."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from perceptron_app.tables.cells import listing, shorten
from perceptron_app.tables.grid import WORKBOOK, Grid, filled_rows
from perceptron_app.tables.limits import (
    MAX_ROWS,
    MAX_SHEET_CELLS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    TOP_ROWS,
)
from perceptron_core.errors import InputError

_ZIP = b"PK\x03\x04"  # .xlsx, .xlsb and .ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password
_WORKER = Path(__file__).with_name("sheet_worker.py")
_SECONDS_TO_READ = 30
# Filled cells to the right of column Z. Without them, no rectangle can exhaust memory.
_FAR_CELL = re.compile(rb' r="([A-Z]{2,3})\d{1,7}"[^<>/]*>')
_FILLED_ROW = re.compile(rb'<row r="(\d{1,7})"[^<>/]*>(?:<c [^<>/]*/>)*<c [^<>/]*>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    if data.startswith(_ZIP):
        _check_archive(data)
    request = json.dumps([sheet, MAX_SHEET_CELLS, MAX_ROWS + TOP_ROWS])
    try:
        worker = subprocess.run(
            [sys.executable, "-P", str(_WORKER), request],
            input=data,
            capture_output=True,
            timeout=_SECONDS_TO_READ,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        raise _unreadable() from error
    answer = json.loads(worker.stdout)
    if "too_large" in answer:
        raise _too_spread_out()
    if sheet is not None and answer["sheet"] is None:
        raise InputError(
            "There is no sheet “{sheet}”. The sheets are: {sheets}.",
            sheet=shorten(sheet),
            sheets=listing(answer["sheets"]),
        )
    return Grid(filled_rows(answer["rows"]), WORKBOOK, tuple(answer["sheets"]), answer["sheet"])


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                raise InputError(
                    "The workbook unpacks to more than {limit} MB, which is the limit.",
                    limit=MAX_UNPACKED_BYTES // MEGABYTE,
                )
            for part in parts:
                if "worksheets/" in part.filename:
                    with archive.open(part) as sheet:
                        _check_extent(sheet.read(part.file_size))
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise _unreadable() from error


def _check_extent(sheet_xml: bytes) -> None:
    """Catch a far-away cell early, since not every system can limit the worker's memory."""
    if columns := set(_FAR_CELL.findall(sheet_xml)):
        width = 0
        for letter in max(columns, key=lambda letters: (len(letters), letters)):
            width = width * 26 + letter - ord("A") + 1
        if width * max(map(int, _FILLED_ROW.findall(sheet_xml)), default=0) > MAX_SHEET_CELLS:
            raise _too_spread_out()


def _too_spread_out() -> InputError:
    return InputError(
        "A sheet spreads over more than {limit} cells. "
        "Delete any cells far from the table, or copy the table to a new workbook.",
        limit=MAX_SHEET_CELLS,
    )


def _unreadable() -> InputError:
    return InputError(
        "The file cannot be opened as a workbook: it is damaged, has a password, or is another "
        "kind of file. Save it again as .xlsx or CSV."
    )
