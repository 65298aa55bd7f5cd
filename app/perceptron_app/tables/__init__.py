"""Tables of labelled points: `read` a file's bytes, with whatever `Choices` the user has made."""

from perceptron_app.limits import MEGABYTE
from perceptron_app.tables.numerals import number_or_none, parse_number
from perceptron_app.tables.points import as_text_cell, write_points
from perceptron_app.tables.reader import MAX_BYTES, read
from perceptron_app.tables.reading import (
    NO_LABEL,
    THE_REST,
    Choices,
    PreviewRow,
    Problem,
    Reading,
    Selection,
)
from perceptron_app.tables.text_files import ENCODINGS
from perceptron_app.tables.workbooks import is_workbook

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MEGABYTE",
    "NO_LABEL",
    "THE_REST",
    "Choices",
    "PreviewRow",
    "Problem",
    "Reading",
    "Selection",
    "as_text_cell",
    "is_workbook",
    "number_or_none",
    "parse_number",
    "read",
    "write_points",
]
