"""From a file's bytes to a `Table`."""

from dataclasses import replace

from perceptron_app.tables.cells import join_column, shorten
from perceptron_app.tables.grid import WORKBOOK, Grid
from perceptron_app.tables.layout import Layout, find_layout
from perceptron_app.tables.limits import MAX_BYTES, MAX_ROWS, MEGABYTE, too_many_rows
from perceptron_app.tables.numerals import Survey, notation_of, survey
from perceptron_app.tables.points import from_text_cell
from perceptron_app.tables.table import Column, Table
from perceptron_app.tables.text_files import read_text
from perceptron_app.tables.vocabulary import may_name_a_counter, names_a_coordinate, names_an_id
from perceptron_app.tables.workbooks import is_workbook, read_workbook
from perceptron_core.errors import InputError

# In a shorter table, a first column of 1, 2, 3… may well be a typed coordinate.
_UNTITLED_COUNTER_ROWS = 10
_TITLED_COUNTER_ROWS = 25
_LONGEST_TITLE = 200


def read_table(data: bytes, sheet: str | None = None) -> Table:
    """Read a text table, or a sheet of a workbook: by default the first that holds data."""
    if len(data) > MAX_BYTES:
        raise InputError(
            "The file is larger than {limit} MB, which is the limit.", limit=MAX_BYTES // MEGABYTE
        )
    grid = read_workbook(data, sheet) if is_workbook(data) else read_text(data)
    layout = find_layout(grid)
    if len(layout.body) > MAX_ROWS:
        raise too_many_rows()
    columns = _columns(layout, grid)
    if len(columns) < 2:
        raise InputError(
            "The table has only one column, but it needs a feature and a label. "
            "Separate columns with commas, semicolons, tabs or spaces."
        )
    lines = tuple(row.line for row in layout.body)
    has_header = layout.header is not None
    return Table(columns, lines, has_header, layout.is_points_file, grid.sheets, grid.sheet)


def _columns(layout: Layout, grid: Grid) -> tuple[Column, ...]:
    all_texts = [join_column(cells) for cells in zip(*(r.cells for r in layout.body), strict=True)]
    kept = [
        (title, text)
        for title, text in zip(layout.header or [""] * len(all_texts), all_texts, strict=True)
        if title or text.strip()
    ]
    if layout.is_points_file:
        titles = [from_text_cell(title) for title, _ in kept]
    else:
        titles = [shorten(title, _LONGEST_TITLE) for title, _ in kept]
    texts = [text for _, text in kept]
    surveys = [survey(text) for text in texts]
    numeric = [2 * found.numbers >= found.filled > 0 for found in surveys]
    if grid.separator == WORKBOOK:
        # Real numbers in a workbook reach us with a decimal point, whatever text cells use.
        surveys = [
            replace(found, decimal=found.decimal | {"."}) if "." in found.twofold else found
            for found in surveys
        ]
    marks = frozenset[str]().union(*(s.decimal for s, n in zip(surveys, numeric, strict=True) if n))
    usual_marks = ".," if grid.separator == ";" else "."
    may_count = sum(numeric) > 2 or (sum(numeric) == 2 and not all(numeric))

    columns = []
    for at, name in enumerate(_unique_names(titles)):
        title, text, found = titles[at], texts[at], surveys[at]
        is_id = _is_id(title, text, found, layout, may_count and at == 0)
        columns.append(
            Column(
                name=name,
                title=title if layout.is_points_file else name,
                text=text,
                # Among words, "-" and "none" can be classes.
                filled=found.filled if numeric[at] else sum(map(bool, text.split("\n"))),
                numeric=numeric[at],
                notation=notation_of(found, marks, usual_marks),
                is_id=is_id and not layout.is_points_file,
                is_aside=not title and 2 * found.filled < len(layout.body),
            )
        )
    return tuple(columns)


def _unique_names(titles: list[str]) -> list[str]:
    names: list[str] = []
    for number, title in enumerate(titles, 1):
        base = name = title or f"x{number}"
        copy = 1
        while name in names or (name != title and name in titles):
            copy += 1
            name = f"{base} ({copy})"
        names.append(name)
    return names


def _is_id(title: str, text: str, found: Survey, layout: Layout, may_count: bool) -> bool:
    """Whether a column tells rows apart. Unless its title says so, it must be the first."""
    if names_an_id(title):
        # "Index" and "NO" can also be measurements.
        return found.whole or all(cell.endswith(".0") for cell in text.split("\n"))
    if not (may_count and found.whole):
        return False
    cells = text.split("\n")
    if layout.header is not None and may_name_a_counter(title):
        return len(set(cells)) == len(cells)
    enough = _TITLED_COUNTER_ROWS if title else _UNTITLED_COUNTER_ROWS
    if len(cells) < enough or names_a_coordinate(title):
        return False
    return any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))
