"""Where the header and the data lie among titles, notes and comments."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from perceptron_app.tables.cells import clean
from perceptron_app.tables.classes import class_key
from perceptron_app.tables.grid import SPACES, Grid, Row
from perceptron_app.tables.limits import TOP_ROWS
from perceptron_app.tables.numerals import is_missing, is_number
from perceptron_app.tables.points import LABEL_TITLE
from perceptron_app.tables.vocabulary import names_a_label, names_an_id
from perceptron_core.errors import InputError

_COMMENT = re.compile(r"\s*(?:(?:#+|%|//)(?:\s|$)|```)")
_STARTS_LIKE_A_NUMBER = re.compile(r"[-+−(]?[.,]?\d")


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    body: list[Row]  # each as wide as the header
    is_points_file: bool = False


def find_layout(grid: Grid) -> Layout:
    if not grid.rows:
        raise InputError("The table is empty.")
    first = grid.rows[0].cells
    if first[-1] == LABEL_TITLE and len(grid.rows) > 1:
        return Layout(first, [_fit(row, len(first), False) for row in grid.rows[1:]], True)

    aligned = grid.separator == SPACES
    rows = [row for row in grid.rows if not _is_rule(row.cells)]
    top = _Top([[clean(cell) for cell in row.cells] for row in rows[:TOP_ROWS]], aligned)
    header_at, start = top.header_and_start()
    header = None if header_at is None else top.titles(header_at)
    repeated_header = None if header_at is None else rows[header_at].cells
    body = [r for r in rows[start:] if r.cells != repeated_header and not _is_comment(r.cells)]
    _drop_footnotes(body)
    if not body:
        raise _no_numbers()
    width = len(header) if header else top.width
    return Layout(header, [_fit(row, width, aligned) for row in body])


def _no_numbers() -> InputError:
    return InputError("The table has no rows of numbers.")


def _is_comment(cells: list[str]) -> bool:
    return _COMMENT.match(cells[0]) is not None


def _is_rule(cells: list[str]) -> bool:
    return not "".join(cells).strip("-=:+ ") and any(len(cell.strip()) > 2 for cell in cells)


def _is_word(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell) or _STARTS_LIKE_A_NUMBER.match(cell))


def _drop_footnotes(body: list[Row]) -> None:
    """Drop closing lines such as "Source: …", but not a class name whose numbers are missing."""
    first_cells = Counter(row.cells[0] for row in body)
    while body:
        first, *rest = body[-1].cells
        is_note = _is_word(clean(first)) or not clean(first)
        if not is_note or first_cells[first] > 1 or "".join(rest).strip():
            return
        body.pop()


def _fit(row: Row, width: int, aligned: bool) -> Row:
    count = len(row.cells)
    if count == width:
        return row
    # Between spaces, nothing shows which cell of a short row is the missing one.
    if aligned or "".join(row.cells[width:]).strip():
        raise InputError(
            "Row {row} has {count} cells, but the table has {width} columns. "
            "Look for an extra or missing separator.",
            row=row.line,
            count=count,
            width=width,
        )
    return Row(row.line, row.cells[:width] + [""] * (width - count))


class _Top:
    """The first rows of a table, each judged against what most of them look like."""

    def __init__(self, rows: list[list[str]], aligned: bool) -> None:
        self.rows = rows
        self.aligned = aligned
        self.numbers = [
            set() if _is_comment(row) else {at for at, cell in enumerate(row) if is_number(cell)}
            for row in rows
        ]
        widths: Counter[int] = Counter()
        for row, numbers in zip(reversed(rows), reversed(self.numbers), strict=True):
            widths[len(row)] += len(numbers)
        if not widths.total():
            raise _no_numbers()
        self.width = max(widths, key=widths.__getitem__)
        counts = Counter(at for numbers in self.numbers for at in numbers)
        self.numeric = {at for at, count in counts.items() if 2 * count > max(counts.values())}
        self.columns = [
            Counter(row[at] for row in rows if at < len(row) and not is_missing(row[at]))
            for at in range(self.width)
        ]
        self.class_columns = {
            at: _count_classes(column)
            for at, column in enumerate(self.columns)
            if at not in self.numeric or len(column) <= 4
        }

    def header_and_start(self) -> tuple[int | None, int]:
        indices = range(len(self.rows))
        with_numbers = [index for index in indices if self.numbers[index]]
        complete = next((i for i in indices if self.numeric <= self.numbers[i]), with_numbers[0])
        if self._is_numbered_header(complete):
            return complete, complete + 1
        headers = [index for index in range(complete) if self._is_header(index)]
        if not headers:
            return None, next((i for i in range(complete) if self._is_damaged_data(i)), complete)
        # Rows of group names or of units have gaps, repeats or brackets.
        header = max(reversed(headers), key=self._count_titles)
        start = header + 1
        if start < complete and self._is_units(start):
            start += 1
        return header, start

    def titles(self, index: int) -> list[str]:
        titles = self.rows[index]
        if self.aligned and titles[0] in ("#", "%") and len(titles) > self.width:
            titles = titles[1:]
        if len(titles) == self.width - 1 and self._starts_with_row_names(index + 1):
            return ["", *titles]  # R gives its row names no title
        return titles + [""] * (self.width - len(titles)) * self.aligned

    def _starts_with_row_names(self, start: int) -> bool:
        rows = self.rows[start:]
        names = [row[0] for row in rows]
        if not any(row[-1] for row in rows) or len(set(names)) < len(names):
            return False
        if 0 not in self.numeric:
            return True
        counts_up = names in ([str(at + first) for at in range(len(names))] for first in (0, 1))
        return counts_up or (self.aligned and all(name.isdigit() for name in names))

    def _cells_in(self, index: int, columns: Iterable[int]) -> list[str]:
        row = self.rows[index]
        return [row[at] for at in columns if at < len(row)]

    def _has_known_class(self, index: int) -> bool:
        row = self.rows[index]
        return any(
            at < len(row) and classes[class_key(row[at])] > 1 + self._copies(index)
            for at, classes in self.class_columns.items()
        )

    def _copies(self, index: int) -> int:
        return self.rows.count(self.rows[index]) - 1

    def _is_header(self, index: int) -> bool:
        row = self.rows[index]
        if sum(map(bool, row)) < 2:
            return False
        if self.aligned and len(row) - (row[0] in ("#", "%")) != self.width:
            return len(row) == self.width - 1 and self._starts_with_row_names(index + 1)
        if any(names_a_label(cell) or names_an_id(cell) for cell in row):
            return 2 * sum(map(bool, self._cells_in(index, self.numeric))) >= len(self.numeric)
        words = sum(map(_is_word, self._cells_in(index, self.numeric)))
        if words == len(self.numeric) > 1:
            return True
        mostly_words = 2 * words >= len(self.numeric) and words >= len(self.numbers[index])
        has_fraction = any(not row[at].isdigit() for at in self.numbers[index])
        return mostly_words and not has_fraction and not self._has_known_class(index)

    def _is_numbered_header(self, index: int) -> bool:
        """Titles such as 2019, 2020, label, or the 0, 1, 2 that pandas writes."""
        row = self.rows[index]
        if any(names_a_label(cell) and self.columns[at][cell] == 1 for at, cell in self._own(row)):
            return True
        titles = row[1:] if not row[0] else row
        if index > 0 or len(titles) < 3 or titles != [str(at) for at in range(len(titles))]:
            return False
        return any(
            len(self.class_columns[at]) > 2 and self.class_columns[at][class_key(cell)] == 1
            for at, cell in self._own(row)
            if at in self.class_columns and at in (0, self.width - 1) and len(self.rows) > 4
        )

    def _own(self, row: list[str]) -> Iterable[tuple[int, str]]:
        return enumerate(row[: self.width])

    def _count_titles(self, index: int) -> tuple[bool, int]:
        titles = {cell for cell in self.rows[index] if not is_missing(cell) and cell[0] not in "(["}
        return any(map(names_a_label, titles)), len(titles)

    def _is_units(self, index: int) -> bool:
        if set(self.rows[index]) <= {"", "-"}:
            return True
        cells = [cell for cell in self._cells_in(index, self.numeric) if not is_missing(cell)]
        return bool(cells) and all(map(_is_word, cells)) and not self._has_known_class(index)

    def _is_damaged_data(self, index: int) -> bool:
        """Whether a row above the first complete one is data with a gap or a slip in it."""
        row = self.rows[index]
        if _is_comment(row) or len(row) < 2:
            return False
        filled = [cell for cell in row if cell]
        if not any(map(_is_word, filled)):
            return True
        if len(filled) < 2:
            return False
        fills_the_row = len(row) == self.width and len(filled) >= max(len(self.numeric) + 1, 3)
        has_numbers = len(self.numbers[index]) >= (1 if fills_the_row else 2)
        return has_numbers or self._has_known_class(index)


def _count_classes(spellings: Counter[str]) -> Counter[float | str]:
    classes: Counter[float | str] = Counter()
    for cell, count in spellings.items():
        classes[class_key(cell)] += count
    return classes
