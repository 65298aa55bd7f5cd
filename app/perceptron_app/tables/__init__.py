"""Tables of labelled points: `read_table`, then `choose` the columns, then `select` the points."""

from perceptron_app.tables.choice import Choice, choose
from perceptron_app.tables.limits import MAX_BYTES, MAX_FEATURES, MAX_ROWS
from perceptron_app.tables.numerals import parse_number
from perceptron_app.tables.points import as_text_cell, write_points
from perceptron_app.tables.reader import read_table
from perceptron_app.tables.selection import Selection, select
from perceptron_app.tables.table import Table

__all__ = [
    "MAX_BYTES",
    "MAX_FEATURES",
    "MAX_ROWS",
    "Choice",
    "Selection",
    "Table",
    "as_text_cell",
    "choose",
    "parse_number",
    "read_table",
    "select",
    "write_points",
]
