"""Cells from a text file or from pasted text."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator

import charset_normalizer

from perceptron_app.tables.cells import clean
from perceptron_app.tables.grid import SPACES, Grid, filled_rows
from perceptron_app.tables.limits import MAX_COLUMNS, TOP_ROWS
from perceptron_app.tables.numerals import is_number
from perceptron_app.tables.points import HEADER_END
from perceptron_core.errors import InputError

_SEPARATORS = ("\t", ";", ",", "|", "；", "，", SPACES)  # on a tie, the earlier one wins
_SAMPLE_CHARACTERS = 100_000
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;,|])"?[\t;,|]*\s*', re.IGNORECASE)
_MARKUP = re.compile(r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|table|div)[ >\s])", re.I)
_OTHER_FORMAT = re.compile(r'%PDF|\{\\rtf|\{\s*"|\[\s*[\[{]')
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_SPACED_NUMBERS = re.compile(r"\d +[-+−.]?\d")
_SEPARATOR_BY_DIGIT = re.compile(r"\d[\t;,|；，]|[\t;,|；，] *[-+−]?\d")
_QUOTED_OR_WORD = re.compile(r'"([^"]*)"|(\S+)')
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def read_text(data: bytes) -> Grid:
    text = _decode(data)
    lines = io.StringIO(text, newline="").readlines()
    start = text.lstrip()[:_SAMPLE_CHARACTERS]
    sample = [line for line in start.splitlines() if line.strip()][:TOP_ROWS]
    if HEADER_END in text:
        separator = ","
    elif lines and (declared := _SEPARATOR_LINE.fullmatch(lines[0][:1000])):
        separator, lines[0] = declared[1], ""
    else:
        _refuse_other_formats(start)
        separator = _find_separator(sample)
    rows = (
        _aligned_rows(lines, sample) if separator == SPACES else _separated_rows(lines, separator)
    )
    return Grid(filled_rows(rows), separator)


def _decode(data: bytes) -> str:
    # Its scoring is made for prose: on tables it takes GBK for Big5 and even UTF-8 for GBK.
    # With next to nothing to score, it goes by which of these encodings are valid.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if match is None:
        raise _not_a_table()
    return str(match)


def _not_a_table() -> InputError:
    return InputError("This file is neither a text table nor a workbook. Save it as CSV (UTF-8).")


def _refuse_other_formats(start: str) -> None:
    if _MARKUP.match(start):
        raise InputError(
            "This is a web page (HTML or XML), not a table. "
            "Download the raw file, or copy the cells and paste them."
        )
    if _OTHER_FORMAT.match(start) or len(_CONTROL.findall(start)) * 100 > len(start):
        raise _not_a_table()


def _find_separator(sample: list[str]) -> str:
    """Each line votes, once per number, for the separator that best sets its numbers apart."""
    votes: Counter[str] = Counter()
    for line in sample:
        splits = {sep: _split(line, sep) for sep in _SEPARATORS if sep in line or sep == SPACES}
        grades = {sep: _grade(cells) for sep, cells in splits.items()}
        best = max(grades, key=grades.__getitem__)
        if grades[best]:
            votes[best] += _count_numbers(splits[best])
    if not votes:
        return next((sep for sep in _SEPARATORS if sample and sep in sample[-1]), ",")
    separator = max(_SEPARATORS, key=votes.__getitem__)
    if separator == "\t":
        # Tabs typed to line columns up come in varying numbers, or mixed with spaces.
        data = [line for line in sample if _grade(_split(line, SPACES))]
        by_tabs, by_spaces = ({len(_split(line, sep)) for line in data} for sep in ("\t", SPACES))
        if len(by_spaces) == 1 < len(by_tabs):
            return SPACES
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
    stuck = any(
        _SPACED_NUMBERS.search(cell) or (_SEPARATOR_BY_DIGIT.search(cell) and not is_number(cell))
        for cell in map(str.strip, cells)
    )
    return 1 if stuck else 2


def _separated_rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # A stray quote would silently swallow the rows after it.
                record = lines[done : reader.line_num]
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if cells:
                yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise InputError(
            "Row {row} has a quotation mark that is never closed, or a cell that is far too long.",
            row=done + 1,
        ) from None


def _aligned_rows(lines: list[str], sample: list[str]) -> Iterator[tuple[int, list[str]]]:
    width = _aligned_width(sample)
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        cells = _split(line, SPACES)
        # Where gaps are wide, a single space belongs to a name such as "sepal length".
        if len(cells) > width and len(wide := _WIDE_GAP.split(line.strip())) == width:
            cells = wide
        yield number, cells


def _aligned_width(sample: list[str]) -> int:
    narrow: Counter[int] = Counter()
    wide: set[int] = set()
    for line in sample:
        cells = _split(line, SPACES)
        if numbers := _count_numbers(cells):
            narrow[len(cells)] += numbers
            gapped = _WIDE_GAP.split(line.strip())
            wide.add(len(gapped) if _count_numbers(gapped) == numbers else 0)
    if len(wide) == 1 and 0 not in wide:
        return wide.pop()
    return max(narrow, key=narrow.__getitem__, default=0)
