"""Which columns are the features."""

from collections import Counter

import numpy as np

from perceptron_app.limits import MAX_FEATURES
from perceptron_app.tables.cells import listing
from perceptron_app.tables.label import is_copy, truth_table_inputs
from perceptron_app.tables.numerals import number_or_none
from perceptron_app.tables.reading import Reading
from perceptron_app.tables.table import Column, Table
from perceptron_app.tables.vocabulary import names_a_coordinate
from perceptron_app.text.i18n import translatable
from perceptron_core.support.errors import InputError

_TEXT = translatable("Columns left out because they do not hold numbers: {columns}.")
_EMPTY = translatable("Columns left out because they are mostly empty: {columns}.")
_ID = translatable("Columns left out because they are ids: {columns}.")
_COPY = translatable("Columns left out because they repeat the label: {columns}.")
_MAYBE_ID = translatable("Are these columns features: {columns}? They look like ids.")
_MAYBE_LABEL = translatable("Are these columns features: {columns}? They look like other labels.")


def choose_features(table: Table, label: Column | None, reading: Reading) -> list[Column]:
    reading.topic = "features"
    if reading.given.features is not None:
        features = [table.column(name) for name in reading.given.features]
    elif table.class_titles:
        features = [column for column in table.columns if column is not label]
    else:
        features = _default_features(table, label, reading)
    names = Counter(column.name for column in features if column is not label)
    reading.choose(features=tuple(names))
    if not features:
        raise InputError("Choose at least one feature.")
    if len(features) > MAX_FEATURES:
        raise InputError(
            "There are {count} features, but the limit is {limit}.",
            count=len(features),
            limit=MAX_FEATURES,
        )
    if label and label in features:
        raise InputError("“{column}” cannot be both the label and a feature.", column=label.name)
    if twice := [name for name in names if names[name] > 1]:
        raise InputError("The feature “{column}” is chosen twice.", column=twice[0])
    return features


def _default_features(table: Table, label: Column | None, reading: Reading) -> list[Column]:
    """Every column of numbers, but for those that there is a reason to leave out or to doubt."""
    others = [column for column in table.columns if column is not label]
    reasons = {column: _reason_to_leave_out(column, table) for column in others}
    usable = [column for column in others if not reasons[column]]
    if not usable:
        usable = [column for column in others if column.holds_truth_values]
        reasons |= dict.fromkeys(usable)
    if not usable:
        reading.topic = None
        raise InputError(
            "Apart from the label and any ids, the table has no column of numbers. "
            "Each number needs a cell of its own."
        )
    if len(usable) > 1:
        doubts = _other_labels(usable, label) if label else {}
        doubts |= {column: _MAYBE_ID for column in usable if _looks_like_ids(column, table)}
        reasons |= {c: doubt for c, doubt in doubts.items() if not names_a_coordinate(c.title)}

    for reason in filter(None, dict.fromkeys(reasons.values())):
        names = [column.name for column in others if reasons[column] == reason]
        message = InputError(reason, columns=listing(names))
        if reason in (_MAYBE_ID, _MAYBE_LABEL):
            reading.ask("features", message)
        else:
            reading.note(message)
    return [column for column in usable if not reasons[column]] or usable


def _reason_to_leave_out(column: Column, table: Table) -> str | None:
    if not column.holds_numbers:
        return _TEXT
    if not column.title and 2 * column.survey.filled < len(table.lines):
        return _EMPTY  # such as a sum typed beside the table
    if column.is_titled_as_id:
        return _ID if 2 * len(set(column.cells())) > column.survey.filled else _MAYBE_ID
    # R and pandas write their row names first, under an empty title.
    if column is table.columns[0] and table.has_header and not column.title and column.is_whole():
        values = column.values()
        return _ID if (values[1:] > values[:-1]).all() else _MAYBE_ID
    return None


def _looks_like_ids(column: Column, table: Table) -> bool:
    """Whether a column counts 1, 2, 3, or comes first and numbers the rows in some other way."""
    top = [number_or_none(cell) for cell in column.text.split("\n", 20)[:20]]
    if len(top) > 2 and top in (list(range(len(top))), list(range(1, len(top) + 1))):
        return True
    if column is not table.columns[0] or len(top) < 5 or not column.is_whole():
        return False
    values = column.values()
    distinct = np.unique(values[np.isfinite(values)])
    if len(distinct) <= 0.9 * column.survey.filled:
        return False
    return bool(distinct[0] >= 1000 or (np.diff(distinct) == 1).all())


def _other_labels(columns: list[Column], label: Column) -> dict[Column, str]:
    """The columns that may be further outputs, which would give the answer away."""
    if inputs := truth_table_inputs(columns):
        outputs = [c for c in columns if len(c.classes) == 2 and c not in inputs]
        return {c: _COPY if is_copy(c, label) else _MAYBE_LABEL for c in outputs}
    bits = [column for column in (*columns, label) if set(column.classes) == {"0", "1"}]
    if label in bits and len(bits) > 2 and np.all(sum(c.values() for c in bits) == 1):
        return {column: _MAYBE_LABEL for column in bits if column is not label}  # one-hot
    codes = {*label.classes, *map(str, range(-1, len(label.classes) + 1))}
    return {c: _MAYBE_LABEL for c in columns if codes.issuperset(c.classes) and is_copy(c, label)}
