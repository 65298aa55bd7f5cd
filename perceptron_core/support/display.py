"""Numbers, vectors and tables, as a terminal or a notebook shows them."""

from collections.abc import Callable, Iterable, Sequence

_MOST_ROWS = 24
_MOST_ITEMS = 8


def number(value: float, digits: int = 12) -> str:
    return f"{value + 0.0:.{digits}g}"


def joined(items: Sequence[str], between: str = ", ") -> str:
    """A long list loses its middle."""
    if len(items) > _MOST_ITEMS:
        items = [*items[: _MOST_ITEMS - 2], "…", items[-1]]
    return between.join(items)


def vector(values: Iterable[float], digits: int = 12) -> str:
    return f"({joined([number(value, digits) for value in values])})"


def equation(w: Sequence[float], b: float) -> str:
    """w·x + b written out, in HTML."""
    factors = {1.0: "", -1.0: "-"}
    terms = [f"{factors.get(v, number(v))}x<sup>({j})</sup>" for j, v in enumerate(w, 1) if v]
    if b or not terms:
        terms.append(number(b))
    return joined(terms, " + ").replace("+ -", "- ")


def table(caption: str, head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Everything given must be HTML already."""

    def line(cells: Iterable[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line(row, "td") for row in rows)
    return f"<p>{caption}</p><table><thead>{line(head, 'th')}</thead><tbody>{body}</tbody></table>"


def long_table(caption: str, head: list[str], length: int, row: Callable[[int], list[str]]) -> str:
    """A table that loses its middle rows if it has many."""
    if length <= _MOST_ROWS:
        return table(caption, head, map(row, range(length)))
    half = _MOST_ROWS // 2
    rows = [*map(row, range(half)), ["⋮"] * len(head), *map(row, range(length - half, length))]
    return table(caption, head, rows)
