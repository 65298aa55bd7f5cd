"""Where the header and the data lie among titles, units, comments and closing notes.

This goes only by where the numbers stand. Once the classes are known, `selection` asks about any
row that was skipped here although it has one.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from typing import NamedTuple

from perceptron_app.tables import vocabulary
from perceptron_app.tables.cells import is_missing, listing
from perceptron_app.tables.grid import SPACES, TOP_ROWS, Grid
from perceptron_app.tables.numerals import NUMBER_START, is_number
from perceptron_app.tables.points import class_titles
from perceptron_app.tables.reading import Reading
from perceptron_app.text.i18n import translatable
from perceptron_core.support.errors import InputError

_COMMENT = re.compile(r"(?:#+|%)(?:\s|$)|//|```|@(?i:relation|attribute|data)\b")
_RULED_LINE = re.compile(r"(?=.*[-=]{3})[-=:+\s]+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ABOVE = translatable("Rows left out because they stand above the data: {rows}.")
_WITHIN = translatable("Rows left out because they are remarks or repeat the header: {rows}.")
_BELOW = translatable("Rows left out because they stand below the data: {rows}.")


class Layout(NamedTuple):
    """Rows are given as positions in the grid."""

    titles: list[str]
    body: list[int]
    skipped: list[int]  # the other rows that are no mere remark, among them the header


def find_layout(grid: Grid, reading: Reading) -> Layout:
    given, lines = reading.given, grid.lines
    start = bisect_left(lines, given.first or 0)
    stop = len(lines) if given.last is None else bisect_right(lines, given.last)
    titles = grid.exact_titles or grid.cells(0)
    if class_titles(titles[-1]) is not None:  # a points CSV holds only its header and its points
        layout = Layout(titles, list(range(max(start, 1), stop)), [])
        reading.choose(header=lines[0])
    else:
        layout = _find_rows(grid, start, stop, reading)
    reading.topic = "first"
    if layout.body:
        first, last = layout.body[0], layout.body[-1]
        reading.choose(first=lines[first], last=lines[last])
        within = sorted(set(range(first, last)) - set(layout.body))
        below = range(last + 1, len(lines))
        for reason, rows in ((_ABOVE, range(first)), (_WITHIN, within), (_BELOW, below)):
            if left_out := [lines[at] for at in rows if lines[at] != reading.choices.header]:
                reading.note(InputError(reason, rows=listing(left_out)))
        if layout.titles and len(layout.titles) != len(grid.cells(first)):
            reading.topic = "header"
    return layout


def _find_rows(grid: Grid, start: int, stop: int, reading: Reading) -> Layout:
    given = reading.given
    reading.topic = "header"
    if given.header and given.header not in grid.lines:
        raise InputError("Row {row} is empty, so it cannot be the header.", row=given.header)
    header = grid.lines.index(given.header) if given.header else -1
    rows = [at for at in range(header + 1, stop) if not _is_remark(grid.rows[at])]
    if len(reading.sheets) > 1 and not given.header:
        reading.topic = "sheet"
    sample = _Sample(grid, rows[:TOP_ROWS])
    if given.header is None:
        header = sample.find_header(stop if given.first is None else start, reading)
    if given.first is None:
        start = sample.find_start(header, reading)
    header_row = grid.rows[header] if header >= 0 else None
    body = [at for at in rows if at >= start and at > header and grid.rows[at] != header_row]
    while given.last is None and body and sample.is_closing_note(body[-1]):
        body.pop()
    reading.choose(header=grid.lines[header] if header_row else 0)
    skipped = sorted(set(rows) - set(body))
    return Layout(sample.titles(header) if header_row else [], body, skipped)


def no_numbers() -> InputError:
    return InputError("The table has no rows of numbers. Each number needs a cell of its own.")


def _is_remark(row: str) -> bool:
    """A comment, a ruled line or a lone cell of text, none of which is data wherever it stands."""
    text = row.strip()
    if NUMBER_START.match(text):
        return False
    is_lone_text = "\t" not in text and not is_missing(text)
    return bool(is_lone_text or _COMMENT.match(row) or _RULED_LINE.fullmatch(text))


def _is_caption(cells: list[str]) -> bool:
    """Such as “Exported:”, with a date beside it."""
    return next(filter(None, cells)).endswith((":", "："))


class _Sample:
    """The first rows of a file, which show the columns that hold numbers."""

    def __init__(self, grid: Grid, positions: list[int]) -> None:
        self.grid = grid
        rows = {at: grid.cells(at) for at in positions if not _is_caption(grid.cells(at))}
        spellings = {cell for row in rows.values() for cell in row}
        self.values = set(filter(is_number, spellings))
        if not self.values:
            self.values = {cell for cell in spellings if cell.lower() in vocabulary.TRUTH}
        if not self.values:
            raise no_numbers()
        counts = Counter(
            n for row in rows.values() for n, cell in enumerate(row) if cell in self.values
        )
        most = max(counts.values())
        self.number_columns = [n for n, count in counts.items() if 2 * count > most]
        filled = {at: len(self._numbers_and_words(row)[0]) for at, row in rows.items()}
        self.first_full = max(filled, key=filled.__getitem__)
        self.full_rows = [rows[at] for at in rows if filled[at] == filled[self.first_full]]
        self.above = [at for at in rows if at < self.first_full]
        self.width = Counter(map(len, reversed(self.full_rows))).most_common(1)[0][0]

    def _numbers_and_words(self, row: list[str]) -> tuple[list[str], list[str]]:
        """What a row holds in the columns of numbers."""
        cells = [row[n] for n in self.number_columns if n < len(row)]
        numbers = [cell for cell in cells if cell in self.values]
        words = [cell for cell in cells if cell not in self.values and not is_missing(cell)]
        return numbers, words

    def find_header(self, stop: int, reading: Reading) -> int:
        """The position of the row of titles, or -1 if there is none."""
        lines = self.grid.lines
        rows = [at for at in (*self.above, self.first_full) if at < stop]
        found = list(filter(self._could_be_titles, rows))
        if found:
            # Of adjoining rows, the fullest is the header. On a tie, the lower one holds units.
            together = [at for n, at in enumerate(found[::-1]) if lines[at] + n == lines[found[-1]]]
            return max(together[::-1], key=lambda at: len(set(self.titles(at)) - {""}))
        # NumPy writes its header as a comment, and a spreadsheet can leave one in a single cell.
        at = min(stop, self.first_full) - 1
        if at < 0 or self.grid.rows[at].startswith(("//", "@")):
            return -1
        if len(self.titles(at)) != self.width or not self._could_be_titles(at):
            return -1
        if self.width > 1 and not _COMMENT.match(self.grid.rows[at]):
            reading.ask("header", InputError("Is row {row} the header?", row=lines[at]))
        return at

    def _could_be_titles(self, at: int) -> bool:
        """Titles are words, years, pandas' 0, 1, 2, or anything beside “label”."""
        row = self.titles(at)
        numbers, words = self._numbers_and_words(row)
        if self.grid.separator == SPACES and len(row) != self.width:
            return False  # a sentence
        if not numbers:
            return 2 * len(words) >= len(self.number_columns)
        titles = row if row[0] else row[1:]
        counts_from_zero = len(titles) > 2 and titles == [str(n) for n in range(len(titles))]
        if counts_from_zero or any(map(vocabulary.names_a_label, row)):
            return True
        numbers_below, _ = self._numbers_and_words(self.full_rows[-1])
        return all(map(_YEAR.fullmatch, numbers)) and not any(map(_YEAR.fullmatch, numbers_below))

    def titles(self, at: int) -> list[str]:
        row = self.grid.cells(at)
        if self.grid.separator == SPACES and row[0] in ("#", "%") and len(row) != self.width:
            row = row[1:] or [""]
        row[0] = row[0].removeprefix("# ")
        if not any(row[1:]):  # a header in one cell
            row = [title.strip('" ') for title in re.split("[,;]", row[0])]
        if len(row) == self.width - 1 and self._has_row_names():
            return ["", *row]  # R gives its row names no title
        return row

    def _has_row_names(self) -> bool:
        names = [row[0] for row in self.full_rows]
        if len(set(names)) < len(names) or not any(row[-1] for row in self.full_rows):
            return False
        if self.values.isdisjoint(names):
            return True
        if self.grid.separator == SPACES:
            return "".join(names).isdigit()
        return any(names == [str(base + n) for n in range(len(names))] for base in (0, 1))

    def find_start(self, header: int, reading: Reading) -> int:
        """The first row of data, which may have a gap or a slip in it."""
        for at in (at for at in self.above if at > header):
            row = self.grid.cells(at)
            numbers, words = self._numbers_and_words(row)
            if words and not numbers:
                continue  # units, or more titles
            if header >= 0 or self.grid.separator != SPACES or len(row) == self.width:
                return at
            if numbers:
                question = InputError(
                    "Is row {row} a point? It is not as long as the rows below it.",
                    row=self.grid.lines[at],
                )
                reading.ask("first", question)
        return self.first_full

    def is_closing_note(self, at: int) -> bool:
        """Whether a last row is a note, or a summary such as the mean."""
        row = self.grid.cells(at)
        texts = [cell for cell in row if not is_number(cell) and not is_missing(cell)]
        if texts and all(map(vocabulary.names_a_summary, texts)):
            is_a_class = any(texts[0] in other.split("\t") for other in self.grid.rows[1:at])
            return not is_a_class
        numbers, words = self._numbers_and_words(row)
        has_numbers = numbers or any(NUMBER_START.match(word) or is_number(word) for word in words)
        return _is_caption(row) or bool(words and not has_numbers)
