"""The rows of data, as named columns."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_app.tables import numerals
from perceptron_app.tables.cells import (
    MISSING,
    MISSING_AMONG_NUMBERS,
    fold,
    join_column,
    listing,
    shorten,
)
from perceptron_app.tables.grid import SPACES, WORKBOOK, Grid
from perceptron_app.tables.points import class_titles, feature_name
from perceptron_app.tables.vocabulary import TRUTH, names_an_id
from perceptron_app.text.notation import plain
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import LARGEST, SMALLEST
from perceptron_core.support.numeric import Floats

_LONGEST_TITLE = 200
_STUCK = re.compile(r"[-+]?[\d.]+[ \t,;|]+\S")  # two cells without the separator between them


@dataclass(eq=False)
class Column:
    at: int  # in the grid's rows
    title: str
    content: str | Floats  # a cell to a line, or a points CSV's numbers
    name: str = ""  # unique in the table
    notation: numerals.Notation = numerals.Notation()  # noqa: RUF009 (a tuple)

    @cached_property
    def text(self) -> str:
        content = self.content
        return content if isinstance(content, str) else "\n".join(map(plain, content.tolist()))

    @cached_property
    def cells(self) -> list[str]:
        return self.text.split("\n") if isinstance(self.content, str) or self.text else []

    @cached_property
    def survey(self) -> numerals.Survey:
        return numerals.survey(self.text)

    @property
    def numeric(self) -> bool:
        return 2 * self.survey.numbers >= self.survey.filled > 0

    @property
    def logical(self) -> bool:
        filled = {shape.lower() for shape in self.survey.shapes} - MISSING
        return bool(filled) and filled <= TRUTH.keys()

    @property
    def is_id(self) -> bool:
        """With fractions, an "index" or "NO" is a measurement."""
        return self.numeric and names_an_id(self.title) and not re.search(r"[.,]0*[1-9]", self.text)

    @cached_property
    def class_of(self) -> dict[str, str]:
        """The name of each spelling's class, first seen first. Missing labels have none."""
        keys = {cell: numerals.class_key(cell) for cell in dict.fromkeys(self.cells)}
        numbers = {key for key in keys.values() if isinstance(key, float)}
        missing = MISSING_AMONG_NUMBERS if len(numbers) > 1 else MISSING
        if "+" in keys.values():
            missing -= {"-"}
        names: dict[float | str, str] = {}
        return {
            cell: names.setdefault(key, plain(key) if isinstance(key, float) else cell)
            for cell, key in keys.items()
            if key not in missing
        }

    @cached_property
    def classes(self) -> list[str]:
        """Empty for a column of measurements, which is quickly told by its first cells."""
        if len(set(self.text.split("\n", 400)[:400])) > 200:
            return []
        return list(dict.fromkeys(self.class_of.values()))

    @cached_property
    def values(self) -> Floats:
        """NaN where a cell is missing, and infinity where it cannot be read."""
        if not isinstance(self.content, str):
            return self.content
        if self.logical:
            return np.array([float(TRUTH.get(cell.lower(), "nan")) for cell in self.cells])
        spellings = self.notation.for_float(self.text).split("\n")
        if odd := {shape for shape in self.survey.shapes if not self.notation.accepts(shape)}:
            for row, shape in enumerate(numerals.shapes_of(self.text)):
                if shape in odd:
                    spellings[row] = "nan" if numerals.is_missing(shape) else "inf"
        values = np.fromiter(map(float, spellings), np.float64, len(spellings))
        rows = np.flatnonzero((abs(values) < SMALLEST) | (abs(values) > LARGEST)).tolist()
        suspects = set(map(spellings.__getitem__, rows))
        if bad := {text for text in suspects if not numerals.in_range(float(text), text)}:
            values[[row for row in rows if spellings[row] in bad]] = math.inf
        return values


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    lines: list[int]
    has_header: bool
    class_titles: dict[str, str] | None  # only a points CSV has them

    def column(self, text: str) -> Column:
        """The column with this name, or else with this number, counting from 1."""
        names = [column.name for column in self.columns]
        if text in names:
            return self.columns[names.index(text)]
        for spellings in (list(map(fold, names)), [str(n + 1) for n in range(len(names))]):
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
        cell = column.cells[row]
        place = {"row": self.lines[row], "column": column.name, "text": shorten(cell)}
        if not numerals.is_number(cell):
            return InputError("Row {row}, column “{column}”: “{text}” is not a number.", **place)
        if column.notation.accepts(numerals.shapes_of(cell)[0]):
            return InputError(
                "Row {row}, column “{column}”: “{text}” is out of range. "
                "A number must be 0, or from 1e-50 to 1e50 in size.",
                **place,
            )
        return InputError(
            "Row {row}, column “{column}”: in “{text}”, the mark could be decimal or separate "
            "thousands. Write the column with decimal points and no thousands separators.",
            **place,
        )


def table_of(grid: Grid, titles: list[str], body: list[int]) -> Table:
    lines = [grid.lines[at] for at in body]
    classes = class_titles(titles[-1]) if titles else None
    if grid.numbers is not None:
        numbers = grid.numbers[body[0] - 1 : body[-1]] if body else grid.numbers[:0]
        columns = [Column(at, title, numbers[:, at]) for at, title in enumerate(titles)]
    else:
        columns = _columns(grid, titles, body)
    names: list[str] = []
    for number, column in enumerate(columns, 1):
        base = name = shorten(column.title, _LONGEST_TITLE) or f"x{number}"
        copy = 1
        while name in names or (name != column.title and name in titles):
            copy += 1
            name = f"{base} ({copy})"
        names.append(name)
        column.name = name
        column.title = feature_name(column.title, number) if classes else column.title and name
    return Table(columns, lines, bool(titles), classes)


def _columns(grid: Grid, titles: list[str], body: list[int]) -> list[Column]:
    rows = [grid.rows[at] for at in body]
    width = len(titles) or Counter(map(len, rows or [[]])).most_common(1)[0][0]
    for n, (at, row) in enumerate(zip(body, rows, strict=True)):
        if len(row) == width:
            continue
        # Between spaces, nothing shows which cell of a short row is the missing one.
        if grid.separator == SPACES or "".join(row[width:]).strip() or _STUCK.match(row[-1]):
            raise InputError(
                "Row {row} has {count} cells, but the table has {width} columns. "
                "Look for an extra or missing separator.",
                row=grid.lines[at],
                count=len(row),
                width=width,
            )
        rows[n] = row[:width] + [""] * (width - len(row))
    texts = [join_column(cells) for cells in zip(*rows, strict=True)] or [""] * width
    columns = [
        Column(at, title, text)
        for at, (title, text) in enumerate(zip(titles or [""] * width, texts, strict=True))
        if title or text.strip()
    ]
    marks = frozenset[str]().union(*(c.survey.decimal for c in columns if c.numeric))
    usual = ".," if grid.separator == ";" else "."
    for column in columns:
        found = column.survey
        # Real numbers in a workbook reach us with a decimal point, whatever text cells use.
        if grid.separator == WORKBOOK and "." in found.twofold:
            found = found._replace(decimal=found.decimal | {"."})
        column.notation = numerals.notation_of(found, marks, usual)
    return columns
