"""The text of a cell: what is noise, what means "missing", and how it is quoted in a message."""

import re
import unicodedata
from collections.abc import Sequence

MISSING = frozenset(
    ["", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", ".", "-", "--", "–", "—"]
)
# Among words, these may well name a class.
MISSING_AMONG_NUMBERS = MISSING | {"none", "missing", "-nan", "缺失"}

# Terminal colours, control characters, zero-width spaces, direction marks and stray BOMs.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\u202a-\u202e\ufeff]")
# As Python quotes text, or as a spreadsheet marks a number that was typed as text.
_QUOTED = re.compile(r"^'(?:(.*)'|([-+]?[\d.]+))$")


def clean(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", cell).split())
    return _QUOTED.sub(r"\1\2", text) if text.startswith("'") else text


def clean_row(cells: list[str]) -> str:
    """The cleaned cells with tabs between them. No cleaned cell holds a tab or a line break."""
    together = "".join(cells)
    if not together.isprintable() or "  " in together or "'" in together:
        return "\t".join(map(clean, cells))
    return "\t".join(map(str.strip, cells) if " " in together else cells)


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING_AMONG_NUMBERS


def fold(text: str) -> str:
    """The same for spellings that differ in case, spacing, width or how accents are stored."""
    return unicodedata.normalize("NFKC", clean(text)).casefold()


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def listing(names: Sequence[object], most: int = 12) -> str:
    shown = ", ".join(shorten(str(name)) for name in names[:most])
    return shown if len(names) <= most else f"{shown}, …"
