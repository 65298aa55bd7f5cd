"""Which column holds the labels."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from perceptron_app.tables.cells import fold
from perceptron_app.tables.classes import class_key, class_names
from perceptron_app.tables.table import Table
from perceptron_app.tables.vocabulary import means_yes, names_a_label

_MOST_NUMBERED_CLASSES = 10
_MOST_SPELLINGS = 200


class _Look(IntEnum):
    """How much a column's values look like labels."""

    UNLIKELY = 0  # all alike, or words that are all different
    FEW_INTEGERS = 1
    BINARY = 2  # 0/1 or 1/2
    WORDS = 3
    SIGNS = 4  # ±1


@dataclass(frozen=True)
class _Candidate:
    index: int
    look: _Look
    classes: int


def label_candidates(table: Table, features: Collection[int]) -> list[int]:
    """The columns that may be the label, best first. Just one means that there is no doubt."""
    if table.is_points_file:
        return [len(table.columns) - 1]
    free = [at for at, column in enumerate(table.columns) if at not in features]
    named = [at for at in free if names_a_label(table.names[at])]
    usable = [
        at
        for at in free
        if not table.columns[at].is_id and 2 * table.columns[at].filled >= table.rows
    ] or free
    if not usable:
        return []
    found = {at: candidate for at in usable if (candidate := _judge(table, at))}
    first, last = found.get(usable[0]), found.get(usable[-1])

    if len(named) == 1:
        # A "class" of three values may be a feature, as it is for the Titanic's passengers.
        many = named[0] in found and found[named[0]].classes > 2
        return [last.index, *named] if many and last and _is_two_way(last) else named
    if named:
        return named[::-1]
    if first and _is_two_way(first) and _is_the_book_y(table, first.index):
        return [first.index]
    if last and _is_two_way(last):
        return _last_or_first(table, last, first)
    if first and first.look is _Look.SIGNS and not (last and last.look is _Look.WORDS):
        return [first.index]
    return _by_look(list(found.values()), first, last)


def _last_or_first(table: Table, last: _Candidate, first: _Candidate | None) -> list[int]:
    """A last column of two classes is the label, unless the first has as good a claim."""
    if first is None or first is last:
        return [last.index]
    if _is_two_way(first) and first.look > last.look:
        both = [last.index, first.index]
        return both[::-1] if first.look is _Look.SIGNS else both
    if first.look is last.look is _Look.WORDS:
        one, other = table.classes(last.index)
        if not (means_yes(one, other) or means_yes(other, one)):
            return [last.index, first.index]
    return [last.index]


def _by_look(
    found: list[_Candidate], first: _Candidate | None, last: _Candidate | None
) -> list[int]:
    ends = [end for end in (last, first) if end]
    likely = [candidate for candidate in found if candidate.look >= _Look.BINARY]
    if last and last.classes == 1 and all(c.look is _Look.BINARY for c in likely):
        # Probably a file with one class: a feature must not quietly stand in for its label.
        return [last.index, *(c.index for c in likely)]
    if len(likely) == 1 and likely[0] in ends:
        rival = last and last.look is _Look.FEW_INTEGERS and likely[0].look is _Look.BINARY
        return [likely[0].index, last.index] if last and rival else [likely[0].index]
    possible = likely + [end for end in ends if end.look is _Look.FEW_INTEGERS]
    ranked = sorted(
        possible or ends, key=lambda c: (c.look < _Look.BINARY, c not in ends, -c.index)
    )
    return list(dict.fromkeys(candidate.index for candidate in ranked))


def _is_two_way(candidate: _Candidate) -> bool:
    return candidate.classes == 2 and candidate.look >= _Look.BINARY


def _is_the_book_y(table: Table, index: int) -> bool:
    """Beside x1 and x2, y is the label; beside x, it is a coordinate."""
    return fold(table.names[index]) == "y" and "x" not in map(fold, table.names)


def _judge(table: Table, index: int) -> _Candidate | None:
    column = table.columns[index]
    spellings = set(column.cells())
    if len(spellings) > _MOST_SPELLINGS:
        return None
    keys = {class_key(name) for name in class_names(spellings).values()}
    # A stray word does not stop a column of numbers from being the label; it is reported later.
    numbers = {key for key in keys if isinstance(key, float)}
    if not column.numeric or (len(numbers) == 1 and len(keys) == 2):
        repeats = len(keys) == 2 or 1 < len(keys) < column.filled
        return (
            _Candidate(index, _Look.WORDS if repeats else _Look.UNLIKELY, len(keys))
            if keys
            else None
        )
    if numbers == {-1, 1}:
        return _Candidate(index, _Look.SIGNS, 2)
    if numbers in ({0, 1}, {1, 2}):
        return _Candidate(index, _Look.BINARY, 2)
    if not all(number.is_integer() for number in numbers):
        return None
    if len(numbers) == 1:
        return _Candidate(index, _Look.UNLIKELY, 1)
    if len(numbers) == 2 or len(numbers) <= min(_MOST_NUMBERED_CLASSES, column.filled // 2):
        return _Candidate(index, _Look.FEW_INTEGERS, len(numbers))
    return None
