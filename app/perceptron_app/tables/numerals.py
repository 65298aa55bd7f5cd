"""Numbers as people write them.

A column is judged by the shapes of its cells, a shape being the cell with each digit replaced by 1.
There are few shapes however many cells there are, so the patterns here run only a few times.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from perceptron_app.tables.cells import clean, fold, is_missing, shorten
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import LARGEST, SMALLEST
from perceptron_core.support.numeric import Floats, fraction

# Not NFKC, which would read 10² as 102.
_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–—‐‑‒﹣"), ord("-"))
    | dict.fromkeys(map(ord, "€£¥￥＄"), ord("$"))
    | {ord("’"): ord("'"), ord("。"): ord(".")}
)
_DIGITS_AS_ONES = str.maketrans("0123456789", "1" * 10)
_OTHER_MARK = {".": ",", ",": "."}


def _pattern(thousands: str) -> re.Pattern[str]:
    """The shapes of numbers in which this mark, a space or an apostrophe separates thousands."""
    point = f"[{_OTHER_MARK.get(thousands, '.,')}]"
    bare_point = "" if thousands == "." else "[.]"
    whole = rf"(?:1+|1{{1,3}}(?:[ '{thousands}]111)+)"
    digits = rf"(?:{whole}(?:{point}1+|{bare_point})?|{point}1+)"
    unsigned = rf"{digits}(?:e[-+]?1+| ?[%$])?|\$ ?{digits}|inf|infinity"
    return re.compile(rf"(?:[-+] ?)?(?:{unsigned})|\$-{digits}", re.IGNORECASE | re.ASCII)


_NUMBER = {thousands: _pattern(thousands) for thousands in ("", ",", ".")}
_RATIO = re.compile(r"[-+]?[0-9]{1,9}/[1-9][0-9]{0,8}")
_NEARLY_A_NUMBER = re.compile(r"\([-1., ]+\)|[1., ]+-|-?1+(?:[.,]1+ ?| )[a-zµ°]{1,3}")
_AMBIGUOUS = re.compile(r"[-+$ ]*1{1,3}([.,])111[ %$]*")  # 1,234: a fraction, or over a thousand?
_NON_ZERO = re.compile(r"[^eE1-9]*[1-9]")
NUMBER_START = re.compile(r"[-+−(]?[.,]?\d")


def _to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_ASCII)


def _shape(text: str) -> str:
    return _to_ascii(text).translate(_DIGITS_AS_ONES)


def _thousands_mark(shape: str) -> str | None:
    """The mark that must separate thousands in this shape, or "". None if it is no number."""
    for mark, pattern in _NUMBER.items():
        if pattern.fullmatch(shape):
            return mark
    return None


def is_number(cell: str) -> bool:
    shape = _shape(cell)
    return _thousands_mark(shape) is not None or _RATIO.fullmatch(shape) is not None


@dataclass
class Survey:
    """What the cells of one column show."""

    filled: int = 0
    numbers: int = 0
    decimal: set[str] = field(default_factory=set)  # marks that some cell proves to be decimal
    thousands: set[str] = field(default_factory=set)  # marks proved to separate thousands
    ambiguous: set[str] = field(default_factory=set)  # marks that some cell leaves open


def survey(text: str) -> Survey:
    found = Survey()
    for shape, count in Counter(_shape(text).split("\n")).items():
        if is_missing(shape):
            continue
        found.filled += count
        # (5), 5- and 5 cm are refused later, which beats passing over their column as text.
        if is_number(shape) or _NEARLY_A_NUMBER.fullmatch(shape):
            found.numbers += count
        thousands = _thousands_mark(shape)
        if match := _AMBIGUOUS.fullmatch(shape):
            found.ambiguous.add(match[1])
        elif thousands:
            found.thousands.add(thousands)
            found.decimal.add(_OTHER_MARK[thousands])
        elif thousands is not None:
            found.decimal.update(mark for mark in ".," if mark in shape)
    for mark in found.ambiguous:
        if re.search(rf"\n[-+$ ]*0[{mark}]", "\n" + _to_ascii(text)):  # 0,500 is no thousand
            found.decimal.add(mark)
    return found


class Notation(NamedTuple):
    """How a column uses commas and points. A mark named in neither field is decimal."""

    thousands: str = ""
    unclear: str = ""

    def _accepts(self, shape: str) -> bool:
        ambiguous = _AMBIGUOUS.fullmatch(shape)
        if ambiguous and ambiguous[1] == self.unclear:
            return False
        return _NUMBER[self.thousands].fullmatch(shape) is not None

    def for_float(self, text: str) -> str:
        """Respell accepted cells for `float`, which rounds correctly."""
        text = _to_ascii(text)
        for mark in " '$" + self.thousands:
            text = text.replace(mark, "")
        return text.replace(",", ".").replace("%", "e-2")

    def read_column(self, text: str) -> Floats:
        """The number on each line: NaN where it is missing, infinity where it cannot be read."""
        spellings = self.for_float(text).split("\n")
        values = None
        if self == PLAIN and not text.encode().translate(None, b"0123456789+-.e\n"):
            with suppress(ValueError):  # most columns need no look at their shapes
                values = np.fromiter(map(float, spellings), float)
        if values is None:
            shapes, cells = _shape(text).split("\n"), text.split("\n")
            refused = {shape for shape in set(shapes) if not self._accepts(shape)}
            for row, shape in enumerate(shapes):
                if shape in refused:
                    spellings[row] = _spell_odd_cell(cells[row])
            values = np.fromiter(map(float, spellings), float)
        values[abs(values) > LARGEST] = np.inf
        tiny = np.flatnonzero(abs(values) < SMALLEST).tolist()  # true zeros, or such as 1e-400
        if too_small := set(filter(_NON_ZERO.match, {spellings[row] for row in tiny})):
            values[[row for row in tiny if spellings[row] in too_small]] = np.inf
        return values

    def fault(self, cell: str) -> InputError:
        """Why `read_column` could not read this cell."""
        try:
            parse_number(cell)
        except InputError as error:
            return error
        return InputError(
            "In “{text}”, the mark could be decimal or separate thousands. "
            "Write the column with decimal points and no thousands separators.",
            text=shorten(cell),
        )


PLAIN = Notation()


def _spell_odd_cell(cell: str) -> str:
    if is_missing(cell):
        return "nan"
    if "/" in cell:
        with suppress(InputError):
            return repr(parse_number(cell))
    return "inf"


def notation_of(column: Survey, table_decimal: set[str], usual: str) -> Notation:
    """Settle cells like 1,234 by their column, else by the table, else by the `usual` marks."""
    if column.thousands:
        return Notation(thousands=min(column.thousands))
    for mark in sorted(column.ambiguous - column.decimal):
        if column.decimal or len(column.ambiguous) > 1:
            return Notation(unclear=mark)
        if table_decimal == {_OTHER_MARK[mark]}:
            return Notation(thousands=mark)
        if table_decimal != {mark} and mark not in usual:
            return Notation(unclear=mark)
    return PLAIN


def number_or_none(cell: str) -> float | None:
    """A cleaned cell on its own, where a single comma or point is decimal."""
    thousands = _thousands_mark(_shape(cell))
    return None if thousands is None else float(Notation(thousands).for_float(cell))


def class_key(name: str) -> float | str:
    """Equal for all spellings of one class, such as 1, 1.0 and +1, or Yes and yes."""
    number = number_or_none(clean(name))
    return _to_ascii(fold(name)) if number is None else number + 0.0  # −0 is 0


def parse_number(text: str) -> float:
    """The value of one typed number, which may be a fraction such as 1/2."""
    cell = clean(text)
    if not cell:
        raise InputError("A number is missing.")
    if _RATIO.fullmatch(_to_ascii(cell)):
        ratio = Fraction(_to_ascii(cell))
        if fraction(float(ratio)) != ratio:
            raise InputError("“{text}” has no exact decimal. Type a rounded one.", text=cell)
        return float(ratio)
    value = number_or_none(cell)
    if value is None and _NEARLY_A_NUMBER.fullmatch(_shape(cell)):
        raise InputError(
            "“{text}” is not a number. Write each number on its own, without brackets or units.",
            text=shorten(cell),
        )
    if value is None:
        raise InputError("“{text}” is not a number.", text=shorten(cell))
    is_zero = value == 0 and not _NON_ZERO.match(_to_ascii(cell))  # 1e-400 also comes out as 0
    if not is_zero and not SMALLEST <= abs(value) <= LARGEST:
        raise InputError(
            "“{text}” is out of range: a number must be 0, or from 1e-50 to 1e50 in size.",
            text=shorten(cell),
        )
    return value
