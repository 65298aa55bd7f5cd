"""The points and labels that the choices pick from a table."""

import numpy as np

from perceptron_app.tables.cells import shorten
from perceptron_app.tables.classes import choose_classes
from perceptron_app.tables.features import choose_features
from perceptron_app.tables.label import choose_label
from perceptron_app.tables.reading import Draft, Selection
from perceptron_app.tables.table import Table
from perceptron_core.support.errors import InputError


def select(table: Table, draft: Draft) -> tuple[Selection, list[int]]:
    """The points, and the numbers of the rows that they come from."""
    label = choose_label(table, draft)
    draft.settle(label=label.name)
    y = choose_classes(table, label, draft)
    features = choose_features(table, label, draft)
    classes = draft.made.positive or "", draft.made.negative or ""

    X = np.array([column.values for column in features]).T
    gaps = np.isnan(X)
    kept = (abs(y) == 1) & ~gaps.any(axis=1)
    for row, at in np.argwhere(np.isinf(X) & kept[:, None])[:1]:
        raise table.fault(features[at], row)
    for rows in (y == 1, y == -1):
        if rows.any() and not kept[rows].any():
            raise InputError(
                "Every row of class “{name}” has a missing cell, most often in column “{column}”.",
                name=shorten(label.cells[rows.argmax()]),
                column=features[gaps[rows].sum(axis=0).argmax()].name,
            )
    if count := int((~kept & (y != 0)).sum()):
        draft.notes.append(InputError("Rows left out for missing cells: {count:,}.", count=count))
    if count := int((y == 0).sum()):
        draft.notes.append(InputError("Rows of other classes left out: {count:,}.", count=count))
    if (names := table.class_titles) and label is table.columns[-1]:
        classes = names.get(classes[0], classes[0]), names.get(classes[1], classes[1])
    titles = tuple(column.title for column in features)
    selection = Selection(X[kept], y[kept].astype(np.int8), titles, classes)
    return selection, np.array(table.lines)[kept].tolist()
