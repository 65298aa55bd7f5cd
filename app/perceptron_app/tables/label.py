"""Which column holds the labels."""

from perceptron_app.tables import vocabulary
from perceptron_app.tables.cells import fold, listing
from perceptron_app.tables.numerals import class_key
from perceptron_app.tables.reading import Reading
from perceptron_app.tables.table import Column, Table
from perceptron_core.support.errors import InputError

_SIGNS = {1, -1}
_BITS = {0, 1}
_MOST_NUMBERED_CLASSES = 10


def choose_label(table: Table, reading: Reading) -> Column:
    given = reading.given
    if given.label is not None:
        reading.topic = "label"
        return table.column(given.label)
    if table.class_titles:
        return table.columns[-1]
    reading.topic = "features"
    features = [table.column(name) for name in given.features or ()]
    reading.topic = "label"
    if _lies_on_its_side(table):
        message = InputError(
            "Row {row} looks like the labels, but points must be rows. Transpose the table.",
            row=table.lines[-1],
        )
        reading.ask("label", message)
    found = _candidates([c for c in table.columns if c not in features], len(table.lines))
    if not found:
        raise InputError(
            "No column looks like class labels. Add a column with two values, such as 1 and -1."
        )
    wanted = {class_key(name) for name in (given.positive, given.negative) if name}
    found = [c for c in found if wanted <= set(map(class_key, c.classes))] or found
    label = found[0]
    shares_its_title = label.title and [c.title for c in table.columns].count(label.title) > 1
    is_coordinate = vocabulary.names_a_coordinate(label.title) and _numbers(label) != _SIGNS
    if shares_its_title or is_coordinate:
        question = InputError(
            "Is “{column}” the label? It has a feature's title. "
            "Each point needs a row of its own, with its label.",
            column=label.name,
        )
        reading.ask("label", question)
    elif len(found) > 1:
        names = listing([column.name for column in found])
        question = InputError("Several columns could be the label: {columns}.", columns=names)
        reading.ask("label", question)
    return label


def _candidates(columns: list[Column], rows: int) -> list[Column]:
    """The columns that could be the label, the likeliest first."""
    if titled := [column for column in columns if vocabulary.names_a_label(column.title)]:
        return titled[::-1]
    columns = [c for c in columns if not c.is_titled_as_id and not _is_mostly_empty(c, rows)]
    if not columns:
        return []
    first, last = columns[0], columns[-1]
    found = [column for column in (last, *columns[:-1]) if _holds_classes(column)]
    inputs = truth_table_inputs(columns[:-1])
    found = [column for column in found if column not in inputs] or found
    if _holds_few_integers(last, rows):
        found.append(last)
    if not found and len(last.classes) == 1:
        return [last]
    if len(first.classes) > 1 and _holds_few_integers(first, rows) and first not in inputs:
        # A feature often holds a few whole numbers, so only two that repeat make a rival.
        is_rival = len(first.classes) == 2 and rows > 2 and last.holds_numbers
        if is_rival or not found:
            found.append(first)
    found = _by_convention(list(dict.fromkeys(found)), columns)
    found = [c for c in found if not vocabulary.names_a_coordinate(c.title)] or found
    return found[:1] + [column for column in found[1:] if not is_copy(column, found[0])]


def _by_convention(found: list[Column], columns: list[Column]) -> list[Column]:
    """Narrow the candidates down where the table follows a custom of textbooks."""
    last = columns[-1]
    in_words = [column for column in found if not column.holds_numbers]
    by_title = {fold(column.title): column for column in columns}
    # Beside x1 and x2, y is the label. Beside x, it is a coordinate.
    if "y" in by_title and "x" not in by_title and len(by_title["y"].classes) == 2:
        return list(dict.fromkeys([by_title["y"], *in_words]))
    if _numbers(last) == _SIGNS:
        return [c for c in found if c in in_words or _numbers(c) == _SIGNS]
    if last in found and len(found) > 3 and any(map(vocabulary.means_yes, last.classes)):
        return [last]  # a verdict of yes or no on features that are words
    return found


def truth_table_inputs(columns: list[Column]) -> list[Column]:
    """The first columns of two values, if they run through every combination once."""
    two_valued = [column for column in columns if len(column.classes) == 2]
    rows = len(two_valued[0].cells()) if two_valued else 0
    inputs = two_valued[: rows.bit_length() - 1]
    are_alike = len({frozenset(column.classes) for column in inputs}) == 1
    if len(inputs) < 2 or rows != 2 ** len(inputs) or not are_alike:
        return []
    return inputs if len(set(_rows(inputs))) == rows else []


def is_copy(column: Column, label: Column) -> bool:
    """Whether two columns sort the rows into the same classes, whatever they call them."""
    count = len(label.classes)
    if count < 2 or len(column.classes) != count or label.survey.filled == count:
        return False
    pairs = {(column.class_of.get(a), label.class_of.get(b)) for a, b in _rows([column, label])}
    return len([pair for pair in pairs if None not in pair]) == count


def _rows(columns: list[Column]) -> list[tuple[str, ...]]:
    return list(zip(*(column.cells() for column in columns), strict=True))


def _lies_on_its_side(table: Table) -> bool:
    """Whether the first column holds the titles, and the last row the labels."""
    titles = table.columns[0].cells()
    if table.columns[0].holds_numbers or len(set(titles)) < len(titles) or len(titles) < 2:
        return False
    if titles[-1] == "y" or vocabulary.names_a_label(titles[-1]):
        return True
    last_row = {class_key(column.text.rpartition("\n")[2]) for column in table.columns[1:]}
    is_wide = len(titles) > 2 and len(table.columns) > len(titles) + 1
    return is_wide and last_row in (_SIGNS, _BITS)


def _is_mostly_empty(column: Column, rows: int) -> bool:
    return 2 * column.survey.filled < rows and 2 * column.cells().count("") > rows


def _numbers(column: Column) -> set[float]:
    """A stray word does not stop a column of numbers from being the label. It is reported later."""
    return {key for key in map(class_key, column.classes) if isinstance(key, float)}


def _holds_classes(column: Column) -> bool:
    """Whether a column holds ±1, 0 and 1, two words, or words that repeat."""
    if column.holds_numbers and len(_numbers(column)) > 1:
        return _numbers(column) in (_SIGNS, _BITS)
    return len(column.classes) == 2 or 1 < len(column.classes) < column.survey.filled


def _holds_few_integers(column: Column, rows: int) -> bool:
    numbers = _numbers(column)
    if len(numbers) < 2:
        return bool(numbers) and numbers <= _SIGNS | _BITS
    most = max(2, min(_MOST_NUMBERED_CLASSES, rows // 2))
    return len(numbers) <= most and all(number.is_integer() for number in numbers)
