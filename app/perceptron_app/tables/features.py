"""Which columns are the features."""

import numpy as np

from perceptron_app.limits import MAX_FEATURES
from perceptron_app.tables import vocabulary as words
from perceptron_app.tables.cells import listing
from perceptron_app.tables.label import is_copy, truth_inputs
from perceptron_app.tables.reading import Draft
from perceptron_app.tables.table import Column, Table
from perceptron_core.support.errors import InputError

# In fewer rows than these, a pattern may well be chance.
_ROWS_TO_SUSPECT = 5
_ROWS_TO_BE_SURE = 10
_LARGE_ID = 1000


def choose_features(table: Table, label: Column, draft: Draft) -> list[Column]:
    draft.topic = "features"
    others = [column for column in table.columns if column is not label]
    if draft.given.features is not None:
        features = list(map(table.column, draft.given.features))
    else:
        features = others if table.class_titles else _default_features(table, others, label, draft)
        if unused := [column.name for column in others if column not in features]:
            draft.notes.append(InputError("Columns not used: {columns}.", columns=listing(unused)))
    draft.settle(features=tuple(dict.fromkeys(c.name for c in features if c is not label)))
    if not features:
        raise InputError("Choose at least one feature.")
    if len(features) > MAX_FEATURES:
        raise InputError(
            "There are {count} features, but the limit is {limit}.",
            count=len(features),
            limit=MAX_FEATURES,
        )
    if label in features:
        raise InputError("“{column}” cannot be both the label and a feature.", column=label.name)
    if twice := [column for column in features if features.count(column) > 1]:
        raise InputError("The feature “{column}” is chosen twice.", column=twice[0].name)
    return features


def _default_features(
    table: Table, others: list[Column], label: Column, draft: Draft
) -> list[Column]:
    rows = len(table.lines)
    # An untitled, mostly empty column is something like a sum typed beside the table.
    found = [
        c for c in others if c.numeric and not c.is_id and (c.title or 2 * c.survey.filled >= rows)
    ]
    found = found or [column for column in others if column.logical]
    if not found:
        raise InputError(
            "Apart from the label “{column}” and any ids, the table has no column of numbers.",
            column=label.name,
        )
    # In a truth table, or beside a label of 0 and 1, more such columns may be further outputs.
    inputs = truth_inputs(found)
    bits = [column for column in (*found, label) if set(column.classes) == {"0", "1"}]
    one_hot = label in bits and len(bits) > 2 and np.all(sum(c.values for c in bits) == 1)
    kept: list[Column] = []
    doubtful: list[Column] = []
    for column in found:
        codes = {*label.classes, *map(str, range(-1, len(column.classes) + 1))}
        copy = codes.issuperset(column.classes) and is_copy(column, label)
        output = len(column.classes) == 2 and (inputs or (one_hot and column in bits))
        is_id = column is table.columns[0] and _is_id(column, table.has_header)
        if len(found) == 1 or column in inputs or words.names_a_coordinate(column.title):
            kept.append(column)
        elif not is_id and not (copy and column.title):
            (doubtful if copy or output or is_id is None else kept).append(column)
    if doubtful or not kept:
        message = InputError(
            "Are these columns features: {columns}? They look like ids or other labels.",
            columns=listing([column.name for column in doubtful or found]),
        )
        draft.ask("features", message)
    return kept or found


def _is_id(first: Column, has_header: bool) -> bool | None:
    """Whether a first column only tells the rows apart. None means that it may."""
    if not first.survey.whole:
        return False
    values = first.values[np.isfinite(first.values)]
    steps, distinct = np.diff(values), len(set(first.cells)) > 0.9 * len(values)
    if has_header and distinct and words.names_a_counter(first.title):
        return bool(first.title or (steps > 0).all()) or None
    if len(values) < _ROWS_TO_SUSPECT:
        return False
    if (steps == 1).all():
        return (
            bool(not first.title and values[0] in (0, 1) and len(values) >= _ROWS_TO_BE_SURE)
            or None
        )
    return None if distinct and values.min() >= _LARGE_ID else False
