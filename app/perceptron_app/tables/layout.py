"""Where the header and the data lie among titles, units, comments and closing notes."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter

from perceptron_app.tables import vocabulary as words
from perceptron_app.tables.cells import clean
from perceptron_app.tables.grid import SPACES, TOP_ROWS, Grid
from perceptron_app.tables.numerals import NUMBER_START, class_key, is_missing, is_number
from perceptron_app.tables.points import class_titles
from perceptron_app.tables.reading import Draft
from perceptron_core.support.errors import InputError

_COMMENT = re.compile(r"\s*(?:(?:#+|%)(?:\s|$)|//|```|@(?i:relation|attribute|data)\b)")
_YEAR = re.compile(r"(?:19|20)\d\d")


def find_layout(grid: Grid, draft: Draft) -> tuple[list[str], list[int]]:
    """The titles, if there are any, and the rows of data as positions in the grid."""
    given, lines, rows = draft.given, grid.lines, grid.rows
    draft.topic = "header"
    if given.header and given.header not in lines:
        raise InputError("Row {row} is empty, so it cannot be the header.", row=given.header)
    header = lines.index(given.header) if given.header else None
    stop = len(lines) if given.last is None else bisect_right(lines, given.last)
    start = max(bisect_left(lines, given.first or 0), 0 if header is None else header + 1)
    if class_titles(rows[0][-1]) is not None:
        header, titles, body = 0, rows[0], list(range(max(start, 1), stop))
    else:
        below = range(0 if header is None else header + 1, stop)
        filled = [at for at in below if not _is_aside(rows[at])]
        draft.topic = "sheet" if len(draft.sheets) > 1 and header is None else "header"
        top = _Top(grid, filled[:TOP_ROWS])
        draft.topic = "header"
        if given.header is None:
            header = top.header(draft, start if given.first is not None else stop)
        if given.first is None:
            start = top.start(header)
        titles = [] if header is None else top.titles(header)
        repeated = None if header is None else rows[header]
        body = [at for at in filled if at >= start and rows[at] != repeated]
        while given.last is None and body and top.is_closing(body[-1]):
            body.pop()
    draft.settle(header=0 if header is None else lines[header])
    if body:
        draft.settle(first=lines[body[0]], last=lines[body[-1]])
    # Next, a row may prove to be of the wrong width. If the first is, the header is suspect.
    if not (titles and body and len(rows[body[0]]) != len(titles)):
        draft.topic = "first"
    return titles, body


def _is_aside(cells: list[str]) -> bool:
    """A comment, a ruled line or a lone remark, none of which is data wherever it stands."""
    if NUMBER_START.match(cells[0]):
        return False
    text = "".join(cells)
    if _COMMENT.match(cells[0]) or ("---" in text.replace("=", "-") and not text.strip("-=:+ ")):
        return True
    return text in cells and not NUMBER_START.match(text) and not is_missing(text)


def _is_caption(cells: list[str]) -> bool:
    return next(filter(None, cells), "").endswith((":", "："))


class _Top:
    """What the data looks like, judged by the first rows. Other rows are compared with that."""

    def __init__(self, grid: Grid, sample: list[int]) -> None:
        self.grid, self.aligned = grid, grid.separator == SPACES
        rows = {at: row for at in sample if not _is_caption(row := self.cells(at))}
        has_numbers = any(is_number(cell) for row in rows.values() for cell in row)
        self.is_value = is_number if has_numbers else lambda cell: cell.lower() in words.TRUTH
        values = {
            at: {n for n, cell in enumerate(row) if self.is_value(cell)} for at, row in rows.items()
        }
        if not any(values.values()):
            raise InputError("The table has no rows of numbers.")
        counts = Counter(n for found in values.values() for n in found)
        self.numeric = {n for n, count in counts.items() if 2 * count > max(counts.values())}
        most = max(len(found & self.numeric) for found in values.values())
        self.complete = [at for at, found in values.items() if len(found & self.numeric) == most]
        self.above = [at for at in rows if at < self.complete[0]]
        self.data = [rows[at] for at in self.complete]
        self.width = Counter(map(len, reversed(self.data))).most_common(1)[0][0]
        self.classes: dict[int, Counter[float | str]] = {}
        for n in range(self.width):
            cells = [row[n] for row in self.data if n < len(row) and not is_missing(row[n])]
            if n not in self.numeric or (n in (0, max(self.numeric)) and len(set(cells)) <= 4):
                self.classes[n] = Counter(map(class_key, cells))

    def cells(self, at: int) -> list[str]:
        return list(map(clean, self.grid.rows[at]))

    def header(self, draft: Draft, stop: int) -> int | None:
        lines, first = self.grid.lines, self.complete[0]
        found = [at for at in self.above if at < stop and self._is_header(self.cells(at))]
        if first < stop and self._is_numbered_header(alone=not found):
            found = [first]
        if not found:  # NumPy and gnuplot write the header as a comment
            rows = range(min(first, stop, TOP_ROWS))
            marked = [at for at in rows if self.cells(at)[0].startswith(("#", "%"))][-1:]
            fitting = [at for at in marked if len(self.titles(at)) == self.width]
            return next((at for at in fitting if self._is_header(self.titles(at))), None)
        while len(found) > 1 and self._is_units(self.cells(found[-1])):
            found.pop()
        header, row = found[-1], self.cells(found[-1])
        # Directly above, a title or a row of group names has fewer cells than the header.
        rival = header - 1 in found and lines[header - 1] + 1 == lines[header]
        rival = rival and len({"", *self.cells(header - 1)}) >= len({"", *row})
        if rival or (any(map(self.is_value, self._measures(row))) and not self._vouches(row)):
            draft.ask("header", InputError("Is row {row} the header?", row=lines[header]))
        return header

    def start(self, header: int | None) -> int:
        """The first row of data, which may have a gap or a slip in it."""
        for at in self.above:
            row = self.cells(at)
            if header is None:
                plain = [self.is_value(cell) or is_missing(cell) for cell in row]
                slip = len(row) == self.width and sum(map(self.is_value, row)) > 1
                if (all(plain) and len(row) > 1) or slip or self._has_class(row):
                    return at
            elif at > header and not set(row) <= {"", "-"}:
                measures = self._measures(row)
                if not measures or any(map(self.is_value, measures)) or self._has_class(row):
                    return at
        return self.complete[0]

    def is_closing(self, at: int) -> bool:
        """Whether a last row is a note, or a summary such as the mean."""
        row = self.cells(at)
        for n, cell in enumerate(row):
            if words.names_a_summary(cell):
                return all(other[n : n + 1] != [cell] for other in self.grid.rows[:at])
        measures = self._measures(row)
        numbers = any(NUMBER_START.match(cell) or self.is_value(cell) for cell in measures)
        return _is_caption(row) or (bool(measures) and not numbers and not self._has_class(row))

    def titles(self, at: int) -> list[str]:
        row = self.cells(at)
        if self.aligned and row[0] in ("#", "%") and len(row) != self.width:
            del row[0]
        elif row[0].startswith("# "):
            row[0] = row[0][2:]
        if len(row) == self.width - 1 and self._has_row_names():
            return ["", *row]  # R gives its row names no title
        return row

    def _has_row_names(self) -> bool:
        names = [row[0] for row in self.data]
        if len(set(names)) < len(names) or not any(row[-1] for row in self.data):
            return False
        counts_up = names in ([str(n + base) for n in range(len(names))] for base in (0, 1))
        return 0 not in self.numeric or counts_up or (self.aligned and "".join(names).isdigit())

    def _measures(self, row: list[str]) -> list[str]:
        """The row's filled cells in the columns of numbers."""
        return [cell for n, cell in enumerate(row) if n in self.numeric and not is_missing(cell)]

    def _has_class(self, row: list[str]) -> bool:
        return any(class_key(row[n]) in seen for n, seen in self.classes.items() if n < len(row))

    def _is_header(self, row: list[str]) -> bool:
        measures = self._measures(row)
        if len(row) > 3 and row == ["", *map(str, range(len(row) - 1))]:  # pandas' default
            return True
        if self.aligned and len(row) not in (self.width, self.width - self._has_row_names()):
            return False
        if 2 * len(measures) < len(self.numeric) or all(map(self.is_value, measures)):
            return False
        if len(measures) == len(self.numeric) > 1 and not any(map(NUMBER_START.match, measures)):
            return True
        whole = all(cell.isdigit() for cell in measures if is_number(cell))
        return any(map(words.names_a_label, row)) or (whole and not self._has_class(row))

    def _is_numbered_header(self, alone: bool) -> bool:
        """Whether the first row of numbers, such as 2019, 2020, kind, has a class all its own."""
        row = self.data[0]
        whole = alone and "".join(self._measures(row)).isdigit()
        for n, seen in self.classes.items():
            if n < len(row) and seen[class_key(row[n])] == 1:
                odd = len(seen) > 2 and list(seen.values()).count(1) == 1
                likely = self._vouches(row) or (whole and n not in self.numeric)
                if words.names_a_label(row[n]) or (odd and likely):
                    return True
        return False

    def _vouches(self, row: list[str]) -> bool:
        """Whether a row is surely a header despite its numbers: years, or pandas' 0, 1, 2."""
        years = [all(map(_YEAR.fullmatch, filter(is_number, r))) for r in (row, self.data[-1])]
        titles = row if row[0] else row[1:]
        counts_up = len(titles) > 2 and titles == list(map(str, range(len(titles))))
        return years == [True, False] or counts_up or any(map(words.names_a_label, row))

    def _is_units(self, row: list[str]) -> bool:
        units = sum(map(words.names_a_unit, self._measures(row)))
        return 2 * units >= len(self.numeric) and not any(map(words.names_a_label, row))
