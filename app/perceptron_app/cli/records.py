"""Splits a file of hand-ins into records, each of which is one person's."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from perceptron_app.cli.link_search import queries_in
from perceptron_app.tables import Choices, Reading
from perceptron_app.tables.text_files import decode
from perceptron_app.tables.workbooks import is_workbook, read_workbook

# The csv module would need the separator, which a link's own commas make hard to tell.
_CSV_RECORD = re.compile(
    r"""(?: (?<![^,;\t\r\n]) "(?:[^"]|"")*+" (?![^,;\t\r\n])  # a quoted cell, over any lines
          | [^\r\n] )++""",
    re.VERBOSE,
)
_HTML_ROW_START = re.compile(r"<(?:tr|li)\b", re.IGNORECASE)
_HTML_RECORD = re.compile(
    r"""<(?:tr|li)\b (?: (?!</?(?:tr|li)\b) . )*+  # a row of a table, or an item of a list
      | (?: (?!<(?:tr|li)\b) [^\r\n] )++""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_TWO_CELLS = re.compile(r"[^,;\t]+[,;\t]+[^,;\t\s]")


class Record(NamedTuple):
    line: int
    text: str
    is_entry: bool
    """Whether it stands for a person even if it has no link, or the same link as another."""


def records_in(data: bytes, name: str) -> Iterator[Record]:
    """The records are made one by one, so that a list that is too long is never built."""
    if is_workbook(data):
        grid = read_workbook(data, Reading(Choices()), hyperlinks=True)
        for line, row in zip(grid.lines, grid.rows, strict=True):
            yield Record(line, row, is_entry=True)
        return
    text = decode(data, Reading(Choices()))
    if re.match(r"\s*(?:<[!?a-zA-Z]+[\s>-]|\[\w+\]\s*[\r\n])", text):  # a web page or a shortcut
        for line, part in _matches(_HTML_RECORD, text):
            yield Record(line, part, is_entry=_is_row_of_page(part))
        return
    is_list = name.lower().endswith((".csv", ".tsv")) or _looks_like_a_list(text)
    for line, part in _matches(_CSV_RECORD, text):
        yield Record(line, part, is_list)


def _is_row_of_page(part: str) -> bool:
    """Menus and the layout of a mail also use items and rows, but without links or second cells."""
    if not _HTML_ROW_START.match(part):
        return False
    return bool(queries_in(part)) or len(re.findall(r"<t[dh]\b", part, re.IGNORECASE)) > 1


def _looks_like_a_list(text: str) -> bool:
    """Whether several records have links, or every one has cells."""
    linked = (part for _, part in _matches(_CSV_RECORD, text) if queries_in(part))
    if len(list(islice(linked, 2))) == 2:
        return True
    return all(_TWO_CELLS.search(part) for _, part in _matches(_CSV_RECORD, text))


def _matches(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    """Each match that is not blank, with the number of the line that it starts on."""
    line_end = "\n" if "\n" in text else "\r"
    line, counted_to = 1, 0
    for match in pattern.finditer(text):
        line += text.count(line_end, counted_to, match.start())
        counted_to = match.start()
        if match[0].strip():
            yield line, match[0]
