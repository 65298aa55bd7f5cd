"""The rows of data, as named columns."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_app.limits import MAX_NUMBERS, MAX_POINTS
from perceptron_app.tables import numerals
from perceptron_app.tables.cells import MISSING, MISSING_AMONG_NUMBERS, fold, listing, shorten
from perceptron_app.tables.grid import SPACES, WORKBOOK, Grid, too_many_numbers, too_many_rows
from perceptron_app.tables.layout import Layout, no_numbers
from perceptron_app.tables.points import class_titles, feature_name
from perceptron_app.tables.vocabulary import TRUTH, names_an_id
from perceptron_app.text.notation import plain
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

_LONGEST_TITLE = 200
_CELLS_AT_ONCE = 50_000
_MOST_SPELLINGS_OF_NUMBERS = 30  # a column with more than these holds no classes
_MOST_SPELLINGS_OF_WORDS = 200
_STUCK = re.compile(r"[-+]?[\d.]+[ ,;|]+\S")  # two cells without the separator between them


@dataclass(eq=False)
class Column:
    at: int  # in the grid's rows
    title: str
    content: str | Floats  # a cell to a line, or an untouched points CSV's numbers
    name: str = ""  # unique in the table
    notation: numerals.Notation = numerals.PLAIN

    @cached_property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return "\n".join(map(plain, self.content.tolist()))

    def cells(self) -> list[str]:
        """Not cached, since the cells of every column together could fill the memory."""
        return self.text.split("\n")

    def values(self) -> Floats:
        """NaN where a cell is missing, and infinity where it cannot be read."""
        if not isinstance(self.content, str):
            return self.content
        if not numerals.NUMBER_START.match(self.text) and self.holds_truth_values:
            return np.array([TRUTH.get(cell.lower(), np.nan) for cell in self.cells()])
        return self.notation.read_column(self.text)

    @cached_property
    def survey(self) -> numerals.Survey:
        return numerals.survey(self.text)

    @property
    def holds_numbers(self) -> bool:
        return 2 * self.survey.numbers >= self.survey.filled > 0

    @cached_property
    def holds_truth_values(self) -> bool:
        filled = set(self.text.lower().split("\n")) - MISSING
        return bool(filled) and filled <= TRUTH.keys()

    @cached_property
    def is_titled_as_id(self) -> bool:
        """With fractions, an "index" or "NO" is a measurement."""
        return self.holds_numbers and names_an_id(self.title) and self.is_whole()

    def is_whole(self) -> bool:
        values = self.values()
        return not (values[np.isfinite(values)] % 1).any()

    @cached_property
    def class_of(self) -> dict[str, str]:
        """The name of each spelling's class, first seen first. Missing labels have none."""
        keys = {cell: numerals.class_key(cell) for cell in dict.fromkeys(self.cells())}
        numbers = {key for key in keys.values() if isinstance(key, float)}
        missing = MISSING_AMONG_NUMBERS if len(numbers) > 1 else MISSING
        if "+" in keys.values():
            missing -= {"-"}
        names: dict[float | str, str] = {}
        for cell, key in keys.items():
            names.setdefault(key, plain(key) if isinstance(key, float) else cell)
        return {cell: names[key] for cell, key in keys.items() if key not in missing}

    @cached_property
    def classes(self) -> list[str]:
        """Empty for a column of measurements or names."""
        most = _MOST_SPELLINGS_OF_NUMBERS if self.holds_numbers else _MOST_SPELLINGS_OF_WORDS
        first_cells = self.text.split("\n", 2 * most)[:-1]  # these usually settle it
        if len(set(first_cells)) > most or len(set(self.cells())) > most:
            return []
        return list(dict.fromkeys(self.class_of.values()))


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    lines: list[int]
    has_header: bool
    class_titles: dict[str, str] | None  # only a points CSV has them
    skipped: dict[int, str]  # the rows that the layout skipped, by line

    def column(self, text: str) -> Column:
        """The column with this name, or else with this number, counting from 1."""
        for column in self.columns:
            if column.name == text:
                return column
        names = [column.name for column in self.columns]
        numbers = [str(number) for number in range(1, len(names) + 1)]
        for spellings in (list(map(fold, names)), numbers):
            if fold(text) in spellings:
                return self.columns[spellings.index(fold(text))]
        raise InputError(
            "There is no column “{column}”. Give a number from 1 to {count}, or one of: {columns}.",
            column=shorten(text),
            count=len(names),
            columns=listing(names, most=30),
        )

    def fault(self, column: Column, row: int) -> InputError:
        """Why a cell cannot be read as a number."""
        return InputError(
            "Row {row}, column “{column}”: {cause}",
            row=self.lines[row],
            column=column.name,
            cause=column.notation.fault(column.cells()[row]),
        )


def table_of(grid: Grid, layout: Layout) -> Table:
    titles, body = layout.titles, layout.body
    is_empty_scene = grid.exact_numbers is not None and len(grid.rows) == 1
    if not body and not is_empty_scene:
        raise no_numbers()
    if len(body) > MAX_POINTS:
        raise too_many_rows()
    lengths = (grid.rows[at].count("\t") + 1 for at in body)
    width = len(titles) or Counter(lengths).most_common(1)[0][0]
    if len(body) * (width - 1) > MAX_NUMBERS:
        raise too_many_numbers()
    if grid.exact_numbers is not None:
        numbers = grid.exact_numbers[body[0] - 1 : body[-1]] if body else grid.exact_numbers[:0]
        columns = [Column(at, title, numbers[:, at]) for at, title in enumerate(titles)]
    else:
        texts = _column_texts(grid, body, width)
        columns = [Column(at, titles[at] if titles else "", texts[at]) for at in range(width)]
        columns = [column for column in columns if column.title or column.text.strip()]
        _find_notations(columns, grid.separator)
    classes = class_titles(titles[-1]) if titles else None
    _name(columns)
    if classes:
        for number, column in enumerate(columns, 1):
            column.title = feature_name(titles[column.at], number)
    skipped = {grid.lines[at]: grid.rows[at] for at in layout.skipped}
    return Table(columns, [grid.lines[at] for at in body], bool(titles), classes, skipped)


def _column_texts(grid: Grid, body: list[int], width: int) -> list[str]:
    """Turn rows into columns, a block at a time, so that few cells are in memory at once."""
    parts: list[list[str]] = [[] for _ in range(width)]
    rows_at_once = _CELLS_AT_ONCE // width
    for start in range(0, len(body), rows_at_once):
        rows = [_fitted_row(grid, at, width) for at in body[start : start + rows_at_once]]
        cells = "\t".join(rows).split("\t")
        for at, part in enumerate(parts):
            part.append("\n".join(cells[at::width]))
    return ["\n".join(parts.pop(0)) for _ in range(width)]


def _fitted_row(grid: Grid, at: int, width: int) -> str:
    """The row with exactly this many cells, if only empty ones must be added or dropped."""
    if grid.rows[at].count("\t") + 1 == width:
        return grid.rows[at]
    cells = grid.cells(at)
    # Between spaces, nothing shows which cell of a short row is the missing one.
    if grid.separator == SPACES or any(cells[width:]) or _STUCK.match(cells[-1]):
        raise InputError(
            "Row {row} has the wrong number of cells: {count} instead of {width}. "
            "Look for an extra or missing separator.",
            row=grid.lines[at],
            count=len(cells),
            width=width,
        )
    return "\t".join(cells[:width] + [""] * (width - len(cells)))


def _name(columns: list[Column]) -> None:
    """Number the columns that have no title, and tell apart those that have the same one."""
    titles = {column.title for column in columns}
    taken: set[str] = set()
    for number, column in enumerate(columns, 1):
        base = name = shorten(column.title, _LONGEST_TITLE) or f"x{number}"
        copy = 1
        while name in taken or (name != column.title and name in titles):
            copy += 1
            name = f"{base} ({copy})"
        taken.add(name)
        column.name = name


def _find_notations(columns: list[Column], separator: str) -> None:
    proven = {mark for column in columns if column.holds_numbers for mark in column.survey.decimal}
    usual = ".," if separator == ";" else "."
    for column in columns:
        survey = column.survey
        # Real numbers in a workbook reach us with a decimal point, whatever text cells use.
        if separator == WORKBOOK and "." in survey.ambiguous:
            survey.decimal.add(".")
        column.notation = numerals.notation_of(survey, proven, usual)
