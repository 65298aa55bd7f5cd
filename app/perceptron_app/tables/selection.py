"""The points and labels that the choices pick from a table."""

import numpy as np

from perceptron_app.tables.cells import shorten
from perceptron_app.tables.classes import choose_classes
from perceptron_app.tables.features import choose_features
from perceptron_app.tables.label import choose_label
from perceptron_app.tables.numerals import NUMBER_START, class_key
from perceptron_app.tables.reading import NO_LABEL, Reading, Selection
from perceptron_app.tables.table import Column, Table
from perceptron_core.support.errors import InputError


def select(table: Table, reading: Reading) -> Selection:
    if reading.given.label == NO_LABEL:
        label, y = None, np.zeros(len(table.lines))
        wanted = np.full(len(y), True)
        reading.choose(label=NO_LABEL)
    elif len(table.columns) < 2:
        reading.topic = None
        raise InputError(
            "The table has only one column, but it needs a feature and a label. "
            "Separate columns with commas, semicolons, tabs or spaces."
        )
    else:
        label = choose_label(table, reading)
        reading.choose(label=label.name)
        _question_skipped_rows(table, label, reading)
        y = choose_classes(table, label, reading)
        wanted = abs(y) == 1
    features = choose_features(table, label, reading)

    X = np.empty((len(y), len(features)))
    for at, column in enumerate(features):
        X[:, at] = column.values()
    gaps = np.isnan(X)
    kept = wanted & ~gaps.any(axis=1)
    if faulty := np.flatnonzero(kept & np.isinf(X).any(axis=1)).tolist():
        raise table.fault(features[np.isinf(X[faulty[0]]).argmax()], faulty[0])
    for rows in (y == 1, y == -1):
        if label and rows.any() and not kept[rows].any():
            raise InputError(
                "Every row of class “{name}” has a missing cell, most often in column “{column}”.",
                name=shorten(label.cells()[rows.argmax()]),
                column=features[gaps[rows].sum(axis=0).argmax()].name,
            )
    of_other_classes = ~wanted & (y == 0)
    if count := np.count_nonzero(~kept & ~of_other_classes):
        reading.note(InputError("Rows left out for missing cells: {count:,}.", count=count))
    if count := np.count_nonzero(of_other_classes):
        reading.note(InputError("Rows of other classes left out: {count:,}.", count=count))
    if not kept.all():
        X, y = X[kept], y[kept]

    positive, negative = reading.choices.positive or "", reading.choices.negative or ""
    if table.class_titles and label is table.columns[-1]:
        positive = table.class_titles.get(positive, positive)
        negative = table.class_titles.get(negative, negative)
    constant = []
    if len(X) > 2:  # two points often share a coordinate by chance
        is_constant = (X[0] == X).all(axis=0) & (X[0] != 0)
        constant = [features[at].name for at in np.flatnonzero(is_constant)]
    return Selection(
        X=X,
        y=y.astype(np.int8),
        features=tuple(c.title if table.class_titles or not c.title else c.name for c in features),
        classes=(positive, negative),
        lines=np.array(table.lines)[kept].tolist(),
        constant=constant,
    )


def _question_skipped_rows(table: Table, label: Column, reading: Reading) -> None:
    """A row that has one of the classes is never left out without a question."""
    classes = set(map(class_key, label.class_of))
    for line, row in table.skipped.items():
        cells = row.split("\t")
        if label.at >= len(cells) or class_key(cells[label.at]) not in classes:
            continue
        if line == reading.choices.header:
            # In a header such as x, y, t, a title can be spelled like a class by chance.
            if any(map(NUMBER_START.match, cells)):
                reading.ask("header", InputError("Is row {row} the header?", row=line))
        elif not table.lines[0] < line < table.lines[-1]:  # else it repeats the header
            question = InputError(
                "Is row {row} a point? It looks like a note, but has the class “{name}”.",
                row=line,
                name=shorten(cells[label.at]),
            )
            reading.ask("first" if line < table.lines[0] else "last", question)
