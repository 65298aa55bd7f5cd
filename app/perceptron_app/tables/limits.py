"""How much input is accepted."""

from perceptron_core.errors import InputError

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_ROWS = 50_000
MAX_FEATURES = 200
MAX_COLUMNS = 256  # leaves room for the label, ids and text beside the features
TOP_ROWS = 200  # the titles and the header are looked for in these
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_SHEET_CELLS = 5_000_000  # in the rectangle around a sheet's filled cells


def too_many_rows() -> InputError:
    return InputError("The table has more than {limit} rows, which is the limit.", limit=MAX_ROWS)


def too_many_columns() -> InputError:
    return InputError(
        "The table has more than {limit} columns. At most {features} features can be used.",
        limit=MAX_COLUMNS,
        features=MAX_FEATURES,
    )
