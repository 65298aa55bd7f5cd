"""The label column, the features and the two classes, with defaults for whatever is not given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_app.tables.cells import listing, shorten
from perceptron_app.tables.classes import class_key, class_names
from perceptron_app.tables.label_guess import label_candidates
from perceptron_app.tables.limits import MAX_FEATURES
from perceptron_app.tables.table import Table
from perceptron_app.tables.vocabulary import means_yes
from perceptron_core.errors import InputError


@dataclass(frozen=True)
class Choice:
    label: int
    features: tuple[int, ...]
    positive: str
    negative: str | None  # None stands for all the other classes


def choose(
    table: Table,
    *,
    label: int | None = None,
    features: Sequence[int] | None = None,
    classes: tuple[str, str | None] | None = None,
    guess: bool = False,
) -> Choice:
    """Check what is given and fill in the rest. Where in doubt, raise, or else `guess`."""
    if label is None:
        label = _default_label(table, features or (), classes, guess)
    names = table.classes(label)
    _check_two_classes(table.names[label], names)
    if classes is None:
        classes = _default_classes(table, label, names, guess)
    else:
        classes = _given_classes(table.names[label], names, *classes)
    if features is None:
        features = _default_features(table, label)
    _check_features(table, label, features)
    return Choice(label, tuple(features), *classes)


def check_stray_label(table: Table, label: int, chosen: Sequence[str | None] = ()) -> None:
    """A lone word among numbered classes is a slip, not one more class."""
    column = table.columns[label]
    if not column.numeric:
        return
    cells = column.cells()
    names = class_names(cells)
    counts = Counter(names[cell] for cell in cells if cell in names)
    words = [name for name in counts if isinstance(class_key(name), str)]
    strays = [word for word in words if counts[word] == 1 and word not in chosen]
    if strays and len(counts) - len(words) > 1:
        raise not_a_number(table, label, cells.index(strays[0]))


def not_a_number(table: Table, column: int, row: int) -> InputError:
    return InputError(
        "Row {row}, column “{column}”: “{text}” is not a number.",
        row=table.lines[row],
        column=table.names[column],
        text=shorten(table.columns[column].cells()[row]),
    )


def _default_label(
    table: Table, features: Sequence[int], classes: tuple[str, str | None] | None, guess: bool
) -> int:
    candidates = label_candidates(table, features)
    if not candidates:
        raise InputError(
            "No column looks like class labels. Add a column with two values, such as 1 and -1."
        )
    if classes and len(candidates) > 1:
        wanted = {class_key(name) for name in classes if name is not None}
        holding = [at for at in candidates if wanted <= set(map(class_key, table.classes(at)))]
        candidates = holding or candidates
    if len(candidates) > 1 and not guess:
        raise InputError(
            "Several columns could be the label: {columns}. Choose one with --label COL.",
            columns=listing([table.names[at] for at in candidates]),
        )
    return candidates[0]


def _check_two_classes(column: str, names: list[str]) -> None:
    if not names:
        raise InputError("The label column “{column}” has no values.", column=column)
    if len(names) == 1:
        raise InputError(
            "The label column “{column}” has only one class, “{name}”. A perceptron needs two.",
            column=column,
            name=shorten(names[0]),
        )


def _default_classes(table: Table, label: int, names: list[str], guess: bool) -> tuple[str, str]:
    if len(names) > 2 and not guess:
        check_stray_label(table, label)
        raise InputError(
            "The label column “{column}” has {count} classes: {classes}. "
            "Choose two with --classes POSITIVE,NEGATIVE.",
            column=table.names[label],
            count=len(names),
            classes=listing(names),
        )
    numbered = [name for name in names if isinstance(class_key(name), float)]
    if len(numbered) > 1 and table.columns[label].numeric:
        larger, smaller = sorted(numbered[:2], key=float, reverse=True)
        return larger, smaller
    first, second = names[:2]
    if means_yes(second, first) and not means_yes(first, second):
        return second, first
    return first, second


def _given_classes(
    column: str, names: list[str], positive: str, negative: str | None
) -> tuple[str, str | None]:
    by_key = {class_key(name): name for name in names}

    def find(name: str) -> str:
        if class_key(name) not in by_key:
            raise InputError(
                "The label column “{column}” has no class “{name}”. Its classes are: {classes}.",
                column=column,
                name=shorten(name),
                classes=listing(names),
            )
        return by_key[class_key(name)]

    positive, negative = find(positive), None if negative is None else find(negative)
    if positive == negative:
        raise InputError("“{name}” cannot be both classes.", name=shorten(positive))
    return positive, negative


def _default_features(table: Table, label: int) -> list[int]:
    features = [
        at
        for at, column in enumerate(table.columns)
        if at != label and column.numeric and not column.is_id and not column.is_aside
    ]
    if not features:
        raise InputError(
            "Apart from the label “{column}” and any ids, the table has no column of numbers.",
            column=table.names[label],
        )
    return features


def _check_features(table: Table, label: int, features: Sequence[int]) -> None:
    if not features:
        raise InputError("Choose at least one feature.")
    if len(features) > MAX_FEATURES:
        raise InputError(
            "There are {count} features, but the limit is {limit}.",
            count=len(features),
            limit=MAX_FEATURES,
        )
    for at, times in Counter(features).items():
        name = table.at(at).name
        if at == label:
            raise InputError("“{column}” cannot be both the label and a feature.", column=name)
        if times > 1:
            raise InputError("The feature “{column}” is chosen twice.", column=name)
