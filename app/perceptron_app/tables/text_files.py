"""Cells from a text file or from pasted text."""

import csv
import io
import re
from collections.abc import Iterator

from perceptron_app.tables.cells import clean, shorten
from perceptron_app.tables.grid import MAX_COLUMNS, SPACES, TOP_ROWS, Grid, grid_of
from perceptron_app.tables.numerals import is_number
from perceptron_app.tables.reading import Draft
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
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;,|])"?[\t;,|]*\s*', re.IGNORECASE)
_MARKUP = re.compile(r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|table|div)[ >\s])", re.I)
_OTHER_FORMAT = re.compile(r'%PDF|\{\\rtf|\{\s*"|\[\s*\{|\[\s*\[.*\], *\[')
_LIBSVM = re.compile(r"^[-+]?[\d.]+ 1:[-+.\de]+ 2:[-+.\d]", re.MULTILINE)
_PYTHON_ROW = re.compile(r"\s*(?:\[[^\],]*+,|\([^),]*+,|\[[^\] ]*+ ).*[\])],?\s*")
_BRACKETS = re.compile(r"^\w+ *= *[\w.]*|[\[\]()]")  # and any "data = np.array" before them
_END_COMMENT = re.compile(r"(?:(?<=[^\s,;|#])|(?<=[\])],)) +(?:#(?![A-Z/0]+[!?]|N/A)|//)")
_STUCK = re.compile(r"\d +[-+−.]?\d|\d[\t;,|；，]|[\t;,|；，] *[-+−]?\d")
_QUOTED_OR_WORD = re.compile(r'"([^"]*)"|(\S+)')
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def read_text(data: bytes, draft: Draft) -> Grid:
    text = decode(data, draft)
    start = text.lstrip()[:_SAMPLE_CHARACTERS]
    _refuse_other_formats(start)
    lines = io.StringIO(text, newline="").readlines()
    sample = [_uncommented(line, ",") for line in start.splitlines()[:TOP_ROWS] if line.strip()]
    listed = [bool(_PYTHON_ROW.fullmatch(line)) for line in sample if re.search(r"\d", line)]
    if 2 * sum(listed) > len(listed):
        lines, sample = ([_unbracketed(line) for line in some] for some in (lines, sample))
    if lines and (declared := _SEPARATOR_LINE.fullmatch(lines[0][:1000])):
        separator, lines[0] = declared[1], ""
    else:
        separator = _find_separator(sample[-_VOTING_LINES:])
    if " #" in text or " //" in text:
        lines = [_uncommented(line, separator) for line in lines]
    if separator == SPACES:
        return grid_of(_aligned_rows(lines, sample), separator)
    return grid_of(_separated_rows(lines, separator), separator)


def decode(data: bytes, draft: Draft) -> str:
    draft.topic = "encoding"
    encoding = draft.given.encoding
    if encoding is None:
        import chardet

        data = data.removesuffix(b"\x1a")  # DOS's end-of-file mark
        encoding = chardet.detect(
            data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False
        )["encoding"]
        if encoding is None:
            raise _not_a_table()
        encoding = encoding if encoding in ENCODINGS else "utf-8"
    draft.settle(encoding=encoding)
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            "The file cannot be read in the encoding “{encoding}”.", encoding=shorten(encoding)
        ) from None
    draft.topic = None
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
        holding = {line: n for line, n in weights.items() if separator in line}
        votes = sum(n * _grade(_split(line, separator)) for line, n in holding.items())
        return votes, 2 * len(holding) > len(weights)

    separator = max(_SEPARATORS, key=merit)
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
    stuck = (cell for cell in map(str.strip, cells) if _STUCK.search(cell))
    return 1 if any(" " in cell or not is_number(cell) for cell in stuck) else 2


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
    # Where gaps are wide, a single space belongs to a name such as "sepal length".
    wide = all(
        _count_numbers(_WIDE_GAP.split(line.strip())) == count
        for line in sample[-_VOTING_LINES:]
        if (count := _count_numbers(line.split())) > 1
    )
    width = max(len(_WIDE_GAP.split(line.strip())) for line in sample) if wide else 0
    for number, line in enumerate(lines, 1):
        cells = _split(line, SPACES)
        if len(cells) > width > 1 and len(gapped := _WIDE_GAP.split(line.strip())) == width:
            cells = gapped
        yield number, cells
