"""Which class is +1 and which is −1."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from perceptron_app.tables.cells import listing, shorten
from perceptron_app.tables.numerals import class_key
from perceptron_app.tables.reading import Draft
from perceptron_app.tables.table import Column, Table
from perceptron_app.tables.vocabulary import means_yes
from perceptron_core.support.errors import InputError

_MOST_LISTED = 200


def choose_classes(table: Table, label: Column, draft: Draft) -> NDArray[np.float64]:
    """Each row's sign: 0 for a class that is not used, and NaN where the label is missing."""
    given = draft.given
    names = list(dict.fromkeys(label.class_of.values()))
    if table.class_titles and label is table.columns[-1] and set(names) <= {"1", "-1"}:
        names = ["1", "-1"]
    # NA can be North America, so such a word is a class as soon as it is chosen.
    gaps = [cell for cell in dict.fromkeys(label.cells) if cell and cell not in label.class_of]
    if len(names) == 1 and gaps and not label.numeric:
        names.append(gaps.pop(0))
        draft.ask("positive", InputError("Is “{name}” a class, or a missing label?", name=names[1]))
    draft.classes = tuple((names + gaps)[:_MOST_LISTED])
    draft.topic = "label"
    if not names:
        raise InputError("The label column “{column}” has no values.", column=label.name)
    if len(names) == 1:
        raise InputError(
            "The label column “{column}” has only one class, “{name}”. A perceptron needs two.",
            column=label.name,
            name=shorten(names[0]),
        )

    draft.topic = "positive"
    positive = None if given.positive is None else _find(given.positive, label, names + gaps)
    draft.topic = "negative"
    negative = given.negative and _find(given.negative, label, names + gaps)
    spare = [name for name in _ranked(names) if name not in (positive, negative)]
    positive = spare.pop(0) if positive is None else positive
    negative = spare.pop(0) if negative is None else negative
    draft.settle(positive=positive, negative=negative)
    draft.classes = tuple(
        dict.fromkeys(filter(None, [*draft.classes[: _MOST_LISTED - 2], positive, negative]))
    )
    if positive == negative:
        raise InputError("“{name}” cannot be both classes.", name=shorten(positive))
    if spare:
        _question_others(table, label, names, draft)

    signs = {class_key(name): 0 if negative else -1 for name in names}
    signs |= {class_key(name): sign for name, sign in ((positive, 1), (negative, -1)) if name}
    by_cell = {cell: signs.get(class_key(cell), np.nan) for cell in set(label.cells)}
    return np.array([by_cell[cell] for cell in label.cells], dtype=float)


def _find(name: str, label: Column, names: list[str]) -> str:
    key = class_key(name)
    for known in names:
        if class_key(known) == key:
            return known
    raise InputError(
        "The label column “{column}” has no class “{name}”. Its classes are: {classes}.",
        column=label.name,
        name=shorten(name),
        classes=listing(names),
    )


def _ranked(names: list[str]) -> list[str]:
    """The default +1, the default −1, then the others."""
    pair = [name for name in names if isinstance(class_key(name), float)][:2]
    if len(pair) == 2:
        pair.sort(key=float, reverse=True)
    else:
        pair = names[:2]
        if means_yes(pair[1], pair[0]) and not means_yes(pair[0], pair[1]):
            pair.reverse()
    return list(dict.fromkeys(pair + names))


def _question_others(table: Table, label: Column, names: list[str], draft: Draft) -> None:
    """A class of one row may be a slip or a summary, and must not pass as one of the rest."""
    made, counts = draft.made, Counter(map(label.class_of.get, label.cells))
    lone = [name for name in names if counts[name] == 1 and name != made.positive]
    words = [name for name in lone if isinstance(class_key(name), str)]
    if label.numeric and words and len(names) > 2:
        message = table.fault(label, label.cells.index(words[0]))
        if not made.negative:
            raise message
    else:
        message = InputError(
            "The label column “{column}” has {count} classes: {classes}.",
            column=label.name,
            count=len(names),
            classes=listing(names),
        )
    if made.negative:
        draft.ask("positive" if draft.given.positive is None else "negative", message)
    elif lone == label.cells[-1:] and len(names) > 2:
        message = InputError(
            "Is row {row} a point? No other row has its class, “{name}”.",
            row=table.lines[-1],
            name=shorten(lone[0]),
        )
        draft.ask("last", message)
