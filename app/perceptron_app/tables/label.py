"""Which column holds the labels."""

from collections.abc import Sequence

from perceptron_app.tables import vocabulary as words
from perceptron_app.tables.cells import fold, listing
from perceptron_app.tables.numerals import class_key
from perceptron_app.tables.reading import Draft
from perceptron_app.tables.table import Column, Table
from perceptron_core.support.errors import InputError

_SIGNS, _BITS = {1, -1}, {0, 1}
_MOST_NUMBERED_CLASSES = 10


def choose_label(table: Table, draft: Draft) -> Column:
    given = draft.given
    draft.topic = "features"
    features = [] if given.label is not None else list(map(table.column, given.features or ()))
    draft.topic = "label"
    if given.label is not None:
        return table.column(given.label)
    if table.class_titles:
        return table.columns[-1]
    if _lies_on_its_side(table):
        message = InputError(
            "Row {row} looks like the labels, but points must be rows. Transpose the table.",
            row=table.lines[-1],
        )
        draft.ask("label", message)
    found = _candidates([c for c in table.columns if c not in features], len(table.lines))
    if not found:
        raise InputError(
            "No column looks like class labels. Add a column with two values, such as 1 and -1."
        )
    wanted = {class_key(name) for name in (given.positive, given.negative) if name}
    found = [c for c in found if wanted <= set(map(class_key, c.classes))] or found
    if len(found) > 1:
        names = listing([column.name for column in found])
        draft.ask(
            "label", InputError("Several columns could be the label: {columns}.", columns=names)
        )
    return found[0]


def truth_inputs(columns: Sequence[Column]) -> Sequence[Column]:
    """The first columns, if they run through every combination of two values once."""
    rows = len(columns[0].cells) if columns else 0
    inputs = [column for column in columns if len(column.classes) != 1][: rows.bit_length() - 1]
    if len(inputs) < 2 or not all(len(column.classes) == 2 for column in inputs):
        return []
    combinations = set(zip(*(column.cells for column in inputs), strict=True))
    return inputs if len(combinations) == 2 ** len(inputs) == rows else []


def is_copy(column: Column, label: Column) -> bool:
    """Whether two columns sort the rows into the same classes, whatever they call them."""
    if not 1 < len(column.classes) == len(label.classes) < len(label.cells):
        return False
    pairs = zip(*(map(c.class_of.get, c.cells) for c in (column, label)), strict=True)
    return sum(None not in pair for pair in set(pairs)) == len(label.classes)


def _lies_on_its_side(table: Table) -> bool:
    """Whether the first column holds the titles, and the last row the labels."""
    titles = table.columns[0].cells
    if table.columns[0].numeric or len(set(titles)) < len(titles) or len(titles) < 2:
        return False
    last = {class_key(column.cells[-1]) for column in table.columns[1:]}
    wide = len(table.columns) > len(titles) + 1 > 3 and last in (_SIGNS, _BITS)
    return wide or titles[-1] == "y" or words.names_a_label(titles[-1])


def _candidates(columns: list[Column], rows: int) -> list[Column]:
    """The columns that may be the label, best first. Just one means that there is no doubt."""
    named = [column for column in columns if words.names_a_label(column.title)]
    usable = [c for c in columns if not c.is_id and 2 * c.cells.count("") <= rows]
    if not usable:
        return named
    *others, last = usable
    if named:  # a "class" of three may be a feature, as it is for the Titanic's passengers
        return [last] * (len(last.classes) == 2 < len(named[0].classes)) + named[::-1]

    alike = len({frozenset(c.classes) for c in others}) == 1 < len(others) and _numbers(last)
    inputs = truth_inputs(others) or (others if alike else [])
    found = [
        c for c in (last, *others) if c not in inputs and (_is_clear(c) or _numbers(c) == _BITS)
    ]
    if _numbers(last) == _SIGNS:
        found = [column for column in found if _numbers(column) == _SIGNS]
    elif last in found and any(map(words.means_yes, last.classes)) and len(found) > 3:
        found = [last]  # a verdict on features in words
    elif _numbers(last) == {1, 2} or (_are_few(last, rows) and not _is_clear(usable[0])):
        found = [last, *found]
    elif not found:
        found = [last] if len(last.classes) == 1 else [c for c in usable[:1] if _are_few(c, rows)]
    # Beside x1 and x2, y is the label; beside x, it is a coordinate.
    if "x" not in (fold(column.title) for column in usable):
        found = [c for c in usable if fold(c.title) == "y" and len(c.classes) == 2] + found
    found = [c for c in dict.fromkeys(found) if c is found[0] or not is_copy(c, found[0])]
    return [column for column in found if not words.names_a_coordinate(column.title)] or found


def _numbers(column: Column) -> set[float]:
    """A stray word does not stop a column of numbers from being the label; it is reported later."""
    enough = column.classes[: 2 * _MOST_NUMBERED_CLASSES]
    return {key for key in map(class_key, enough) if isinstance(key, float)}


def _is_clear(column: Column) -> bool:
    """Whether a column holds ±1, or words that repeat."""
    if len(numbers := _numbers(column)) > 1 and column.numeric:
        return numbers == _SIGNS
    return len(column.classes) == 2 or 1 < len(column.classes) < column.survey.filled


def _are_few(column: Column, rows: int) -> bool:
    numbers = _numbers(column)
    few = 0 < len(numbers) <= max(2, min(_MOST_NUMBERED_CLASSES, rows // 2))
    return few and all(number.is_integer() for number in numbers)
