"""The points and labels that a `Choice` picks from a table."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from perceptron_app.tables.cells import shorten
from perceptron_app.tables.choice import Choice, check_stray_label, choose, not_a_number
from perceptron_app.tables.classes import class_names
from perceptron_app.tables.numerals import in_range, is_missing, is_number, shapes_of
from perceptron_app.tables.table import Table
from perceptron_core.checks import LARGEST, SMALLEST
from perceptron_core.errors import InputError


@dataclass(frozen=True, eq=False)
class Selection:
    X: NDArray[np.float64]
    y: NDArray[np.int8]
    features: tuple[str, ...]
    classes: tuple[str, str]  # positive, then negative; "" stands for all the other classes
    left_out: int  # rows of these classes, or of none, that have missing cells
    other_classes: int  # rows of the classes that were not chosen
    ignored: tuple[str, ...]


def select(table: Table, choice: Choice) -> Selection:
    # A choice built by hand, or kept from another table, gets the same checks.
    classes = choice.positive, choice.negative
    choice = choose(table, label=choice.label, features=choice.features, classes=classes)
    check_stray_label(table, choice.label, (choice.positive, choice.negative))

    cells = table.columns[choice.label].cells()
    names = class_names(cells)
    signs = {cell: _sign(name, choice) for cell, name in names.items()}
    y = np.array([signs.get(cell, 0) for cell in cells], dtype=np.int8)
    unlabelled = sum(cell not in names for cell in cells)

    X = np.column_stack([_values(table, at) for at in choice.features])
    gaps = np.isnan(X)
    kept = (y != 0) & ~gaps.any(axis=1)
    for sign in (1, -1):
        if not (y[kept] == sign).any():
            emptiest = choice.features[int(gaps[y == sign].sum(axis=0).argmax())]
            raise InputError(
                "Every row of class “{name}” has a missing cell, most often in column “{column}”.",
                name=shorten(names[cells[int((y == sign).argmax())]]),
                column=table.names[emptiest],
            )
    used = {choice.label, *choice.features}
    return Selection(
        X=X[kept],
        y=y[kept],
        features=tuple(table.columns[at].title for at in choice.features),
        classes=(choice.positive, choice.negative or ""),
        left_out=unlabelled + int(np.count_nonzero(y) - np.count_nonzero(kept)),
        other_classes=int(np.count_nonzero(y == 0)) - unlabelled,
        ignored=tuple(name for at, name in enumerate(table.names) if at not in used),
    )


def _sign(name: str, choice: Choice) -> int:
    if name == choice.positive:
        return 1
    return -1 if choice.negative in (None, name) else 0


def _values(table: Table, index: int) -> NDArray[np.float64]:
    """A column's numbers, with NaN where a cell is missing."""
    column = table.columns[index]
    shapes = shapes_of(column.text)
    missing = set()
    for shape in dict.fromkeys(shapes):
        if is_missing(shape):
            missing.add(shape)
        elif not column.notation.accepts(shape):
            raise _unreadable(table, index, shapes.index(shape))

    spellings = column.notation.for_float(column.text).split("\n")
    if missing:
        pairs = zip(spellings, shapes, strict=True)
        values = np.array([math.nan if shape in missing else float(text) for text, shape in pairs])
    else:
        values = np.fromiter(map(float, spellings), np.float64, len(spellings))

    sizes = np.abs(values)
    suspects = np.flatnonzero((sizes < SMALLEST) | (sizes > LARGEST)).tolist()
    for spelling in dict.fromkeys(map(spellings.__getitem__, suspects)):
        if not in_range(float(spelling), spelling):
            row = spellings.index(spelling)
            raise InputError(
                "Row {row}, column “{column}”: “{text}” is out of range. "
                "A number must be 0, or from 1e-50 to 1e50 in size.",
                row=table.lines[row],
                column=column.name,
                text=shorten(column.cells()[row]),
            )
    return values


def _unreadable(table: Table, index: int, row: int) -> InputError:
    cell = table.columns[index].cells()[row]
    if not is_number(cell):
        return not_a_number(table, index, row)
    return InputError(
        "Row {row}, column “{column}”: in “{text}”, the mark could be decimal or separate "
        "thousands. Write the column with decimal points and no thousands separators.",
        row=table.lines[row],
        column=table.names[index],
        text=shorten(cell),
    )
