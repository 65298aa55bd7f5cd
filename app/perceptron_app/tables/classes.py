"""Which class is +1 and which is −1."""

from collections import Counter

import numpy as np

from perceptron_app.tables.cells import listing, shorten
from perceptron_app.tables.numerals import class_key
from perceptron_app.tables.reading import THE_REST, Reading
from perceptron_app.tables.table import Column, Table
from perceptron_app.tables.vocabulary import means_yes
from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

_MOST_LISTED = 200


def choose_classes(table: Table, label: Column, reading: Reading) -> Floats:
    """Each row's sign: 0 for a class that is not used, and NaN where the label is missing."""
    given = reading.given
    cells = label.cells() if table.lines else []
    names = list(dict.fromkeys(label.class_of.values()))
    # NA can be North America, so such a word is a class as soon as it is chosen.
    gaps = [cell for cell in dict.fromkeys(cells) if cell and cell not in label.class_of]
    if table.class_titles and label is table.columns[-1] and set(names) <= {"1", "-1"}:
        names = ["1", "-1"]
    if not names:
        raise InputError("The label column “{column}” has no values.", column=label.name)
    if len(names) == 1:
        reading.classes = (names[0],)
        names.append(_second_class(label, names[0], gaps, reading))
    known = list(dict.fromkeys(names + gaps))
    reading.classes = tuple(known[:_MOST_LISTED])

    reading.topic = "positive"
    positive = None if given.positive is None else _find(given.positive, label, known)
    reading.topic = "negative"
    negative = given.negative and _find(given.negative, label, known)
    spare = [name for name in _ranked(names) if name not in (positive, negative)]
    positive = spare.pop(0) if positive is None else positive
    negative = spare.pop(0) if negative is None else negative
    reading.choose(positive=positive, negative=negative)
    chosen = [positive] if negative == THE_REST else [positive, negative]
    reading.classes = tuple(dict.fromkeys(known[: _MOST_LISTED - 2] + chosen))
    if positive == negative:
        raise InputError("“{name}” cannot be both classes.", name=shorten(positive))
    if len(names) > 2:
        _question_other_classes(table, label, names, reading)

    signs = {class_key(name): -1 if negative == THE_REST else 0 for name in names}
    signs |= dict(zip(map(class_key, chosen), (1, -1), strict=False))
    by_cell = {cell: signs.get(class_key(cell), np.nan) for cell in set(cells)}
    return np.array([by_cell[cell] for cell in cells], dtype=float)


def _second_class(label: Column, only: str, gaps: list[str], reading: Reading) -> str:
    """A label of 1, −1 or 0 shows its side even with no point on the other. A word does not."""
    if gaps and not label.holds_numbers:
        question = InputError("Is “{name}” a class, or a missing label?", name=gaps[0])
        reading.ask("positive", question)
        return gaps[0]
    message = InputError(
        "The label column “{column}” has only one class, “{name}”.",
        column=label.name,
        name=shorten(only),
    )
    if only not in ("1", "-1", "0"):
        raise InputError("{problem} A perceptron needs two.", problem=message)
    if label.survey.filled > 1:
        reading.ask("positive", message)
    if only != "1":
        return "1"
    return "0" if reading.given.negative == "0" else "-1"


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


def _question_other_classes(
    table: Table, label: Column, names: list[str], reading: Reading
) -> None:
    """A class of one row may be a title, a slip or a summary, and must not pass as the rest."""
    made, given, cells = reading.choices, reading.given, label.cells()
    counts = Counter(map(label.class_of.get, cells))
    lone = [name for name in names if counts[name] == 1 and name != given.positive]
    slips = [name for name in lone if label.holds_numbers and isinstance(class_key(name), str)]
    may_be_header = not table.has_header and given.first is None and not given.negative
    if may_be_header and lone == [label.class_of.get(cells[0])]:
        reading.ask("header", InputError("Is row {row} the header?", row=table.lines[0]))
    if slips:
        message = table.fault(label, cells.index(slips[0]))
        if made.negative == THE_REST:
            raise message
    else:
        message = InputError(
            "The label column “{column}” has {count} classes: {classes}.",
            column=label.name,
            count=len(names),
            classes=listing(names),
        )
    if made.negative != THE_REST:
        reading.ask("positive" if given.positive is None else "negative", message)
    elif lone == [label.class_of.get(cells[-1])]:
        question = InputError(
            "Is row {row} a point? No other row has its class, “{name}”.",
            row=table.lines[-1],
            name=shorten(lone[0]),
        )
        reading.ask("last", question)
