"""A table that has been read, before any choice of label or features."""

from dataclasses import dataclass, field

from perceptron_app.tables.cells import fold, listing, shorten
from perceptron_app.tables.classes import class_names
from perceptron_app.tables.numerals import Notation
from perceptron_core.errors import InputError


@dataclass(frozen=True)
class Column:
    name: str  # unique in the table
    title: str  # for an axis: the name, or exactly what a points file says
    text: str = field(repr=False)  # a cell to a line: one string pickles far faster than many
    filled: int
    numeric: bool
    notation: Notation
    is_id: bool
    is_aside: bool  # untitled and mostly empty, like a sum typed beside the table

    def cells(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    lines: tuple[int, ...] = field(repr=False)  # each row's number in the file
    has_header: bool
    is_points_file: bool
    sheets: tuple[str, ...]
    sheet: str | None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.lines)

    def head(self, n: int) -> list[list[str]]:
        """The first `n` rows of data."""
        columns = (column.text.split("\n", n)[:n] for column in self.columns)
        return [list(row) for row in zip(*columns, strict=True)]

    def column(self, text: str) -> int:
        """The index of the column with this name, or else with this number, counting from 1."""
        if text in self.names:
            return self.names.index(text)
        numbers = [str(number) for number in range(1, len(self.columns) + 1)]
        for spellings in ([fold(name) for name in self.names], numbers):
            if fold(text) in spellings:
                return spellings.index(fold(text))
        raise self._no_column(text)

    def at(self, index: int) -> Column:
        if not 0 <= index < len(self.columns):
            raise self._no_column(str(index + 1))
        return self.columns[index]

    def classes(self, label: int) -> list[str]:
        """The classes in a column, first seen first."""
        return list(dict.fromkeys(class_names(self.at(label).cells()).values()))

    def _no_column(self, text: str) -> InputError:
        return InputError(
            "There is no column “{column}”. Give a number from 1 to {count}, or one of: {columns}.",
            column=shorten(text),
            count=len(self.columns),
            columns=listing(self.names, most=30),
        )
