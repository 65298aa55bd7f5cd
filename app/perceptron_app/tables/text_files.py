"""Cells from a text file or from pasted text."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from perceptron_app.tables.cells import clean, shorten
from perceptron_app.tables.grid import MAX_COLUMNS, SPACES, TOP_ROWS, Grid, grid_of
from perceptron_app.tables.numerals import is_number
from perceptron_app.tables.reading import Reading
from perceptron_core.support.errors import InputError

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
    "cp950": "Big5",
}
# A table has too few words to tell more encodings apart.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
_SEPARATORS = ("\t", ";", ",", "|", "；", "，", SPACES)  # on a tie, the earlier one wins
_SAMPLE_CHARACTERS = 100_000
_VOTING_LINES = 50
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;,|])"?[\t;,| ]*(?:[\r\n]|$)', re.IGNORECASE)
_MARKUP = re.compile(r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|table|div)[ >\s])", re.I)
_OTHER_FORMAT = re.compile(r'%PDF|\{\\rtf|\{\s*"|\[\s*\{|\[\s*\[.*\], *\[')
_LIBSVM = re.compile(r"^[-+]?[\d.]+ 1:[-+.\de]+ 2:[-+.\d]", re.MULTILINE)
# A line that opens with a list of several items: [2, 3, 1], [2 3 1] or (2, 3), 1.
_PYTHON_ROW = re.compile(r"\s*(?:\[[^\],]*+,|\([^),]*+,|\[[^\] ]*+ ).*[\])]")
_BRACKETS = re.compile(r"^\w+ *= *[\w.]*|[\[\]()]")  # and any "data = np.array" before them
# A # or // after a cell and a space, but not a spreadsheet's error such as #DIV/0! or #N/A.
_END_COMMENT = re.compile(r"(?:(?<=[^\s,;|#])|(?<=[\])],)) +(?:#(?![A-Z/0]+[!?]|N/A)|//)")
_STUCK_TOGETHER = re.compile(r"\d +[-+−.]?\d|\d[\t;,|；，]|[\t;,|；，] *[-+−]?\d")
_QUOTED_OR_WORD = re.compile(r'"([^"]*)"|(\S+)')


def read_text(data: bytes, reading: Reading) -> Grid:
    text = decode(data, reading)
    start = text[:_SAMPLE_CHARACTERS].lstrip()
    _refuse_other_formats(start)
    sample = [_uncommented(line, ",") for line in start.splitlines()[:TOP_ROWS] if line.strip()]
    lines: Iterator[str] = (match[0] for match in _LINE.finditer(text))
    with_digits = [line for line in sample if re.search(r"\d", line)]
    if 2 * len(list(filter(_PYTHON_ROW.match, with_digits))) > len(with_digits):
        lines = map(_unbracketed, lines)
        sample = list(map(_unbracketed, sample))
    if declared := _SEPARATOR_LINE.match(text):
        separator = declared[1]
        lines = chain([""], islice(lines, 1, None))
    else:
        separator = _find_separator(sample[-_VOTING_LINES:])
    if " #" in text or " //" in text:
        lines = (_uncommented(line, separator) for line in lines)
    if separator == SPACES:
        return grid_of(_aligned_rows(lines, sample), separator)
    return grid_of(_separated_rows(lines, separator), separator)


def decode(data: bytes, reading: Reading) -> str:
    reading.topic = "encoding"
    encoding = reading.given.encoding
    if encoding is None:
        import chardet

        data = data.removesuffix(b"\x1a")  # DOS's end-of-file mark
        encoding = chardet.detect(
            data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False
        )["encoding"]
        if encoding is None:
            raise _not_a_table()
        encoding = encoding if encoding in ENCODINGS else "utf-8"
    reading.choose(encoding=encoding)
    try:
        text = data.decode(encoding)
    except LookupError, ValueError:
        raise InputError(
            "The file cannot be read in the encoding “{encoding}”.", encoding=shorten(encoding)
        ) from None
    reading.topic = None
    return text.removeprefix("\ufeff").removesuffix("\x1a")


def _uncommented(line: str, separator: str) -> str:
    """Where a cell can hold spaces, as in "Room #2", a comment must follow a number."""
    before = _END_COMMENT.split(line, maxsplit=1)[0]
    if before == line or before.count('"') % 2:
        return line
    last = before.split(separator)[-1].strip("]) ")
    return before if separator == SPACES or all(map(is_number, last.split())) else line


def _unbracketed(line: str) -> str:
    return _BRACKETS.sub("", _uncommented(line, SPACES)).strip().removesuffix(",")


def _not_a_table() -> InputError:
    return InputError("This file is neither a text table nor a workbook. Save it as CSV (UTF-8).")


def _refuse_other_formats(start: str) -> None:
    if _MARKUP.match(start):
        raise InputError(
            "This is a web page (HTML or XML), not a table. "
            "Download the raw file, or copy the cells and paste them."
        )
    if _LIBSVM.search(start):
        raise InputError("This is LIBSVM's format (index:value), not a table. Save it as CSV.")
    if _OTHER_FORMAT.match(start):
        raise _not_a_table()


def _find_separator(sample: list[str]) -> str:
    """The one that best sets the numbers apart. A line counts once for each of its numbers."""
    weights = {line: len(re.findall(r"\d+", line)) for line in sample}

    def merit(separator: str) -> tuple[int, bool]:
        lines = [line for line in weights if separator in line]
        votes = sum(weights[line] * _grade(_split(line, separator)) for line in lines)
        is_on_most_lines = 2 * len(lines) > len(weights)
        return votes, is_on_most_lines

    separator = max(_SEPARATORS, key=merit)
    if separator in ("\t", SPACES):
        # Tabs may only line the columns up, and spaces may be part of names. The right one
        # gives every row the same width.
        data = [line for line in sample if _grade(_split(line, SPACES))]
        widths_by_tabs = {len(_split(line, "\t")) for line in data}
        widths_by_spaces = {len(_split(line, SPACES)) for line in data}
        if len(widths_by_spaces) == 1 and len(widths_by_tabs) > 1:
            return SPACES
        if len(widths_by_tabs) == 1 and len(widths_by_spaces) > 1 and min(widths_by_tabs) > 2:
            return "\t"
    return separator


def _split(line: str, separator: str) -> list[str]:
    if separator != SPACES:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))[:MAX_COLUMNS]
    if '"' in line:
        return [quoted or word for quoted, word in _QUOTED_OR_WORD.findall(line)]
    return line.split()


def _count_numbers(cells: list[str]) -> int:
    return sum(is_number(clean(cell)) for cell in cells)


def _grade(cells: list[str]) -> int:
    """0 if no number is set apart, 1 if other numbers still stick together, else 2."""
    if len(cells) < 2 or not any(is_number(clean(cell)) for cell in cells):
        return 0
    stuck = (cell for cell in map(str.strip, cells) if _STUCK_TOGETHER.search(cell))
    return 1 if any(" " in cell or not is_number(cell) for cell in stuck) else 2


def _separated_rows(lines: Iterator[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    number = 1
    for line in lines:
        record = [line]
        try:
            if '"' not in line:
                cells = line.rstrip("\r\n").split(separator)
            else:  # a quoted cell may go on over the next lines
                cells = next(parse(chain([line], _kept_in(record, lines))))
            if len(record) > 1:  # a stray quote must not swallow the rows after it
                next(parse(record, strict=True))
        except csv.Error:
            raise InputError(
                "Row {row} has a quotation mark that is never closed, "
                "or a cell that is far too long.",
                row=number,
            ) from None
        yield number, cells
        number += len(record)


def _kept_in(record: list[str], lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        record.append(line)
        yield line


def _aligned_rows(lines: Iterator[str], sample: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Where gaps are wide, a single space belongs to a name such as "sepal length"."""
    numeric = [line for line in sample[-_VOTING_LINES:] if _count_numbers(line.split()) > 1]
    width = 0
    if all(_count_numbers(_split_wide(line)) == _count_numbers(line.split()) for line in numeric):
        width = max((len(_split_wide(line)) for line in sample), default=0)
    for number, line in enumerate(lines, 1):
        cells = _split(line, SPACES)
        if len(cells) > width > 1 and len(_split_wide(line)) == width:
            cells = _split_wide(line)
        yield number, cells


def _split_wide(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())
