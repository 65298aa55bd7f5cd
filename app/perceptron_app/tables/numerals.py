"""Numbers as people write them.

A column is judged by the shapes of its cells, a shape being the cell with each digit replaced by 1.
There are few shapes however many cells there are, so the patterns here run only a few times.
"""

import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from perceptron_app.tables.cells import MISSING_AMONG_NUMBERS, clean, fold, shorten
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import LARGEST, SMALLEST
from perceptron_core.support.numeric import fraction

# Not NFKC, which would read 10² as 102.
_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–—‐‑‒﹣"), ord("-"))
    | dict.fromkeys(map(ord, "€£¥￥＄"), ord("$"))
    | {ord("’"): ord("'"), ord("。"): ord(".")}
)
_SHAPE = str.maketrans("0123456789", "1" * 10)
_OTHER_MARK = {".": ",", ",": "."}


def _pattern(thousands: str) -> re.Pattern[str]:
    point = f"[{_OTHER_MARK.get(thousands, '.,')}]"
    whole = rf"(?:1+|1{{1,3}}(?:[ '{thousands}]111)+)"
    digits = rf"(?:{whole}(?:{point}1+|{'' if thousands == '.' else '[.]'})?|{point}1+)"
    return re.compile(
        rf"(?:[-+] ?)?(?:{digits}(?:e[-+]?1+| ?[%$])?|\$ ?{digits}|inf|infinity)|\$-{digits}",
        re.IGNORECASE | re.ASCII,
    )


_NUMBER = {thousands: _pattern(thousands) for thousands in ("", ",", ".")}
_ANY_NUMBER = re.compile(
    "|".join(pattern.pattern for pattern in _NUMBER.values()), re.IGNORECASE | re.ASCII
)
_NEARLY = re.compile(r"\([1., ]+\)|[1., ]+-|-?1+(?:[.,]1+ ?| )[a-zµ°]{1,3}")
_TWOFOLD = re.compile(r"[-+$ ]*1{1,3}([.,])111[ %$]*")  # 1,234: a fraction, or over a thousand?
_ZERO_THEN_MARK = {mark: re.compile(rf"\n[-+$ ]*0[{mark}]") for mark in ".,"}
NUMBER_START = re.compile(r"[-+−(]?[.,]?\d")
_NON_ZERO = re.compile(r"[^eE1-9]*[1-9]")


def to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_ASCII)


def shapes_of(text: str) -> list[str]:
    return to_ascii(text).translate(_SHAPE).split("\n")


def is_number(cell: str) -> bool:
    return _ANY_NUMBER.fullmatch(to_ascii(cell).translate(_SHAPE)) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING_AMONG_NUMBERS


class Survey(NamedTuple):
    """What the cells of one column show."""

    shapes: Counter[str]
    filled: int
    numbers: int
    whole: bool  # no number has a fraction or an exponent
    decimal: frozenset[str]  # marks that some cell proves to be decimal
    thousands: frozenset[str]  # marks that some cell proves to separate thousands
    twofold: frozenset[str]  # marks that some cell leaves open


def survey(text: str) -> Survey:
    filled = numbers = 0
    whole = True
    decimal, thousands, twofold = set[str](), set[str](), set[str]()
    shapes = Counter(shapes_of(text))
    for shape, count in shapes.items():
        if is_missing(shape):
            continue
        filled += count
        if not _ANY_NUMBER.fullmatch(shape):
            # (5), 5- and 5 cm are refused later, which beats passing over their column as text.
            numbers += count * bool(_NEARLY.fullmatch(shape))
            continue
        numbers += count
        whole = whole and not shape.strip("+-1")
        if match := _TWOFOLD.fullmatch(shape):
            twofold.add(match[1])
        elif _NUMBER[""].fullmatch(shape):
            decimal.update(mark for mark in ".," if mark in shape)
        else:
            mark = "," if _NUMBER[","].fullmatch(shape) else "."
            thousands.add(mark)
            decimal.add(_OTHER_MARK[mark])
    decimal.update(m for m in twofold if _ZERO_THEN_MARK[m].search("\n" + to_ascii(text)))
    return Survey(shapes, filled, numbers, whole, *map(frozenset, (decimal, thousands, twofold)))


class Notation(NamedTuple):
    """How a column uses commas and points. A mark named in neither field is decimal."""

    thousands: str = ""
    unclear: str = ""

    def accepts(self, shape: str) -> bool:
        twofold = _TWOFOLD.fullmatch(shape)
        if twofold and twofold[1] == self.unclear:
            return False
        return _NUMBER[self.thousands].fullmatch(shape) is not None

    def for_float(self, text: str) -> str:
        """Respell accepted cells for `float`, which rounds correctly."""
        text = to_ascii(text)
        for mark in " '$" + self.thousands:
            text = text.replace(mark, "")
        return text.replace(",", ".").replace("%", "e-2")


def notation_of(column: Survey, table_decimal: frozenset[str], usual: str) -> Notation:
    """Settle cells like 1,234 by their column, else by the table, else by the `usual` marks."""
    if column.thousands:
        return Notation(thousands=min(column.thousands))
    for mark in sorted(column.twofold - column.decimal):
        if column.decimal or len(column.twofold) > 1:
            return Notation(unclear=mark)
        if table_decimal == {_OTHER_MARK[mark]}:
            return Notation(thousands=mark)
        if table_decimal != {mark} and mark not in usual:
            return Notation(unclear=mark)
    return Notation()


def in_range(value: float, spelling: str) -> bool:
    if value == 0:  # 1e-400 also comes out as zero
        return not _NON_ZERO.match(spelling)
    return SMALLEST <= abs(value) <= LARGEST


def number_or_none(cell: str) -> float | None:
    """A cleaned cell on its own, where a single comma or point is decimal."""
    shape = to_ascii(cell).translate(_SHAPE)
    if _ANY_NUMBER.fullmatch(shape):
        for thousands, pattern in _NUMBER.items():
            if pattern.fullmatch(shape):
                return float(Notation(thousands).for_float(cell))
    return None


def class_key(name: str) -> float | str:
    """Equal for all spellings of one class, such as 1, 1.0 and +1, or Yes and yes."""
    number = number_or_none(clean(name))
    return to_ascii(fold(name)) if number is None else number + 0.0  # −0 is 0


def parse_number(text: str) -> float:
    """The value of one typed number, which may be a fraction such as 1/2."""
    cell = clean(text)
    value = number_or_none(cell)
    if ratio := re.fullmatch(r"([+-]?\d{1,9})/([1-9]\d{0,8})", to_ascii(cell)):
        value = int(ratio[1]) / int(ratio[2])
        if fraction(value) != Fraction(ratio[0]):
            raise InputError("“{text}” has no exact decimal. Type a rounded one.", text=cell)
    if value is None:
        raise InputError("“{text}” is not a number.", text=shorten(cell))
    if not in_range(value, to_ascii(cell)):
        raise InputError(
            "“{text}” is out of range: a number must be 0, or from 1e-50 to 1e50 in size.",
            text=shorten(cell),
        )
    return value
