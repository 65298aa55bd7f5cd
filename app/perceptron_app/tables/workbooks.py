"""Cells from one sheet of a workbook."""

import io
import json
import re
import sys
from typing import Any

from perceptron_app.limits import MAX_FILE_BYTES, MAX_POINTS, MEGABYTE
from perceptron_app.tables import sheet_worker
from perceptron_app.tables.cells import listing, shorten
from perceptron_app.tables.grid import TOP_ROWS, WORKBOOK, Grid, grid_of
from perceptron_app.tables.reading import Reading
from perceptron_core.support.errors import InputError

_ZIP = b"PK\x03\x04"  # .xlsx, .xlsb and .ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password
_SECONDS_TO_READ = 30
# Filled cells to the right of column Z. Without them, no rectangle can exhaust memory.
_FAR_CELL = re.compile(rb' r="([A-Z]{2,3})\d{1,7}"[^<>/]*>')
_FILLED_ROW = re.compile(rb'<row r="(\d{1,7})"[^<>/]*>(?:<c [^<>/]*/>)*<c [^<>/]*>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, reading: Reading, hyperlinks: bool = False) -> Grid:
    """With `hyperlinks`, the addresses behind a row's cells are added as further cells."""
    wanted = reading.given.sheet
    try:
        too_large = _spread_out_sheets(data) if data.startswith(_ZIP) else []
        request = sheet_worker.Request(wanted, too_large, MAX_POINTS + TOP_ROWS, hyperlinks)
        answer = _ask_worker(data, request)
    except InputError, ImportError:
        raise
    except Exception:  # each decompressor and parser has errors of its own
        raise InputError(
            "The file cannot be opened as a workbook: it is damaged, has a password, or is another "
            "kind of file. Save it again as .xlsx or CSV."
        ) from None
    sheet, sheets = answer["sheet"], listing(answer["sheets"])
    reading.sheets = tuple(answer["sheets"])
    reading.choose(sheet=sheet)
    reading.topic = "sheet" if len(reading.sheets) > 1 else None
    if wanted is not None and sheet is None:
        raise InputError(
            "There is no sheet “{sheet}”. The sheets are: {sheets}.",
            sheet=shorten(wanted),
            sheets=sheets,
        )
    if wanted is None and len(reading.sheets) > 1:
        reading.note(
            InputError(
                "Read sheet “{sheet}”. The sheets are: {sheets}.", sheet=sheet, sheets=sheets
            )
        )
    if answer["rows"] is None:
        raise InputError(
            "A sheet spreads over more than {limit} cells. "
            "Delete any cells far from the table, or copy the table to a new workbook.",
            limit=sheet_worker.MAX_CELLS,
        )
    return grid_of(answer["rows"], WORKBOOK)


def _ask_worker(data: bytes, request: sheet_worker.Request) -> Any:
    if sys.platform == "emscripten":  # a browser has no processes, and no other visitor to harm
        return sheet_worker.read_sheet(data, request)
    import subprocess

    command = [sys.executable, "-P", sheet_worker.__file__, json.dumps(request)]
    done = subprocess.run(
        command, input=data, capture_output=True, timeout=_SECONDS_TO_READ, check=True
    )
    return json.loads(done.stdout)


def _spread_out_sheets(data: bytes) -> list[str]:
    """Catch a far-away cell early, since not every system can limit the worker's memory."""
    from xml.etree.ElementTree import fromstring
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(
                "The workbook unpacks to more than {limit} MB, which is the limit.",
                limit=MAX_FILE_BYTES // MEGABYTE,
            )

        def content(name: str) -> bytes:
            with archive.open(name) as part:  # no more than it declares, whatever it holds
                return part.read(archive.getinfo(name).file_size)

        parts = [name for name in archive.namelist() if "worksheets/" in name]
        far = [name for name in parts if _extent(content(name)) > sheet_worker.MAX_CELLS]
        if not far:
            return []
        # The workbook names each sheet and gives it an id. A list of links leads from id to part.
        ids = set()
        for link in fromstring(content("xl/_rels/workbook.xml.rels")):
            if any(name.endswith(link.attrib["Target"].lstrip("/")) for name in far):
                ids.add(link.get("Id"))
        sheets = fromstring(content("xl/workbook.xml")).iterfind(".//{*}sheet")
        return [sheet.attrib["name"] for sheet in sheets if ids & set(sheet.attrib.values())]


def _extent(sheet_xml: bytes) -> int:
    """The number of cells in the rectangle around a sheet, or 0 if it ends by column Z."""
    columns = set(_FAR_CELL.findall(sheet_xml))
    if not columns:
        return 0
    width = 0
    for letter in max(columns, key=lambda letters: (len(letters), letters)):
        width = width * 26 + letter - ord("A") + 1
    return width * max(map(int, _FILLED_ROW.findall(sheet_xml)), default=0)
