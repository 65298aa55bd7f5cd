"""A text table as people save or type it gives the clean table's result, or a plain message."""

import tracemalloc

import pytest

from perceptron_app.limits import MAX_FEATURES, MAX_POINTS
from perceptron_app.tables import MAX_BYTES, Choices, Reading, parse_number, read
from perceptron_core.support.errors import InputError

HEADER = "height,weight,kind\n"
BODY = "1.5,20,1\n-2.5,31.5,-1\n3.25,-4.75,1\n0.5,6,-1\n"
CLEAN = HEADER + BODY
X = [[1.5, 20], [-2.5, 31.5], [3.25, -4.75], [0.5, 6]]


def reading_of(text: str | bytes, **choices) -> Reading:
    return read(text.encode() if isinstance(text, str) else text, Choices(**choices))


def load(text, **choices):
    reading = reading_of(text, **choices)
    for problem in filter(None, (*reading.doubts, reading.error)):
        raise problem.message
    return reading.selection


def each_line(text: str, form: str) -> str:
    return "".join(form.format(line) + "\n" for line in text.splitlines())


RESPELLINGS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": lambda text: text.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": lambda text: text.replace(",", " ").replace(".", ","),
    "quoted decimal commas": lambda t: each_line(t.replace(",", '","').replace(".", ","), '"{}"'),
    "aligned": lambda text: each_line(text.replace(",", "    "), "  {} "),
    "spaces then a tab": lambda t: "\n".join(
        line.replace(",", " ", 1).replace(",", "\t") for line in t.splitlines()
    ),
    "uneven tabs": lambda text: text.replace(",", "\t").replace("\t6", "\t\t6"),
    "space after comma": lambda text: text.replace(",", ", "),
    "full-width": lambda text: text.replace(",", "，").replace("20", "２０"),
    "typographic minus": lambda text: text.replace("-", "−"),
    "exponent": lambda text: text.replace("31.5", "3.15E+01"),
    "label spellings": lambda text: text.replace("20,1", "20, +1.0 "),
    "title": lambda text: "Table 1: results of 2024\n\n" + text,
    "padded title": lambda text: "Results,,\n,,\n" + text,
    "metadata": lambda text: "Exported:,2024-08-08\nRows:,4\n" + text,
    "comments": lambda text: "# 4 2\n" + text.replace("0.5,", "# checked twice\n0.5,"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "blank rows": lambda text: text.replace("\n", "\n \n,,\n"),
    "trailing separators": lambda text: each_line(text, "{},,"),
    "leading separators": lambda text: each_line(text, ",{}"),
    "footnote": lambda text: text + "Source: our survey\n",
    "summary": lambda text: text + "\nMean,13.2,0\n",
    "end comments": lambda text: text.replace("20,1", "20,1  # first, of 4"),
    "tuples": lambda text: each_line(text, "({}),"),
    "lists in a list": lambda text: "[" + each_line(text, "[{}],").rstrip(",\n") + "]",
    "end-of-file mark": lambda text: text + "\x1a",
    "code fence": lambda text: f"```csv\n{text}```\n",
    "markdown": lambda text: each_line(text.replace(",", " | "), "| {} |").replace(
        "\n", "\n|---|---|---|\n", 1
    ),
}


@pytest.mark.parametrize("header", [HEADER, ""], ids=["header", "no header"])
@pytest.mark.parametrize("respelling", RESPELLINGS)
def test_respellings_give_the_clean_result(respelling, header):
    found = load(RESPELLINGS[respelling](header + BODY))
    assert (found.X.tolist(), found.y.tolist()) == (X, [1, -1, 1, -1])
    assert found.features == (("height", "weight") if header else ("", ""))


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("Size,,\n" + CLEAN, ("height", "weight")),
        (HEADER + "cm,kg,\n" + BODY, ("height", "weight")),
        (HEADER + "(cm),(kg),(sign)\n" + BODY, ("height", "weight")),
        (HEADER + "furlong,stone,sign\n" + BODY, ("height", "weight")),
        (HEADER + "-,-,\n" + BODY, ("height", "weight")),
        (CLEAN.replace("3.25", HEADER + "3.25"), ("height", "weight")),
        ("2019,2020,label\n" + BODY, ("2019", "2020")),
        ("0,1,2\n" + BODY, ("0", "1")),
        ("a,a,kind\n" + BODY, ("a", "a (2)")),
        ('"a\nb","c, d",kind\n' + BODY, ("a b", "c, d")),
        ("# a b kind\n" + BODY.replace(",", " "), ("a", "b")),
        (
            "leaf length  leaf width  kind\n" + BODY.replace(",", "  "),
            ("leaf length", "leaf width"),
        ),
        ('"a" "b" "c"\n1 1.5 20 1\n2 -2.5 31.5 -1\n3 3.25 -4.75 1\n4 0.5 6 -1', ("a", "b")),
    ],
)
def test_headers(text, features):
    found = load(text)
    assert (found.X.tolist(), found.features) == (X, features)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("密度", "含糖率"), "gbk"),
        (("密度", "含糖率"), "utf-8"),
        (("Größe", "qualité"), "cp1252"),
        (("Noë Vötü-Deçnémô", "µm"), "utf-8"),
        (("34 ℃", "Größe"), "utf-8"),
    ],
)
def test_encodings(names, encoding):
    assert load((",".join(names) + ",kind\n" + BODY).encode(encoding)).features == names


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ('"1,234.5",1\n"2,500",-1', [1234.5, 2500]),
        ("1.234,5;1\n2.500;-1", [1234.5, 2500]),
        ("1\u00a0234,5;1\n2 500;-1", [1234.5, 2500]),
        ("1,234;1\n2,500;-1", [1.234, 2.5]),
        ("1.234;1\n2.500;-1", [1.234, 2.5]),
        ("1,234\t1\n0,500\t-1", [1.234, 0.5]),
        ("3,750\t39.1\t1\n950\t40.2\t-1", [3750, 950]),
        ("3,750\t39,1\t1\n950\t40,2\t-1", [3.75, 950]),
        ("1/2,1\n-3/4,-1", [0.5, -0.75]),
        ("12.3%,1\n7%,-1", [0.123, 0.07]),
        ("$1.50,1\n-$2,-1", [1.5, -2]),
        ("0.30000000000000004,1\n0e-400,-1", [0.1 + 0.2, 0]),
    ],
)
def test_number_notations(text, column):
    assert load(text).X[:, 0].tolist() == column


@pytest.mark.parametrize("header", [HEADER, ""])
@pytest.mark.parametrize("row", [",2,1", "NA,2,1", "?,n/a,-1", "1.5,2,", "1.5,2", "#N/A,NaN,NA"])
def test_rows_with_missing_cells_are_counted_even_at_the_top(header, row):
    reading = reading_of(f"{header}{row}\n{BODY}{row}\n")
    assert reading.selection.X.tolist() == X
    assert list(map(str, reading.notes)) == ["Rows left out for missing cells: 2."]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        (HEADER, "no rows of numbers"),
        ("1\n2\n3\n", "only one column"),
        ("\n<!DOCTYPE html>\n<p>1,2,1</p>", "web page"),
        (b"%PDF-1.7\n1 0 obj", "neither a text table"),
        (bytes(range(256)) * 9, "neither a text table"),
        ("Title\n\n" + CLEAN.replace("31.5", "abc"), "Row 5, column “weight”: “abc” is not a"),
        (BODY.replace("1.5,20", "abc,20"), "Row 1, column “x1”: “abc”"),
        (BODY + BODY.replace("20,1", "20,abc"), "Row 5, column “x3”: “abc”"),
        ("20,30,abc\n" + BODY, "Is row 1 the header?"),
        (CLEAN.replace("20", "1/3"), "Row 2, column “weight”: “1/3” has no exact decimal"),
        (CLEAN.replace("1.5,20", "1.5cm,20kg"), "Row 2, column “height”: “1.5cm”"),
        ("a,b,kind\n1.5 cm,2,p\n3 cm,4,q\n5,1,p", "“1.5 cm” is not a number"),
        (CLEAN.replace("20", "10²"), "“10²” is not a number"),
        (CLEAN.replace("20", "#DIV/0!"), "Row 2, column “weight”"),
        ("(1.5),1,1\n(2.5),2.5,-1\n(3.5),4,1\n7,5,1", "“(1.5)” is not a number"),
        (CLEAN.replace("20", "-inf"), "Row 2, column “weight”: “-inf” is out of range"),
        (CLEAN.replace("20", "1e51"), "“1e51” is out of range"),
        (CLEAN.replace("20", "1e-400"), "“1e-400” is out of range"),
        ("1,234\t1\n2,500\t-1", "Row 1, column “x1”: In “1,234”, the mark could be decimal"),
        ("0,5;1\n2.500;-1", "Row 2, column “x1”: In “2.500”"),
        (CLEAN.replace("3.25", "3,25"), "Row 4 has the wrong number of cells: 4 instead of 3"),
        (CLEAN.replace("3.25,-4.75,1", "3.25;-4.75;1"), "cells: 1 instead of 3"),
        (CLEAN.replace(".", ","), "Row 2 has the wrong number of cells"),
        ("1.5 2 1\n3 -1\n4 5 1\n6 7 -1", "Row 2 has the wrong number of cells"),
        (CLEAN.replace("31.5,", '31.5,"'), "Row 3 has a quotation mark"),
        ("a,b,kind\n1,,x\n2,3,y\n4,,x", "Every row of class “x” has a missing cell"),
    ],
)
def test_messages_name_the_cause(data, message):
    with pytest.raises(InputError) as raised:
        load(data)
    assert message in str(raised.value)


def test_cells_between_tabs_may_hold_numbers_with_spaces():
    found = load("seat\tfare\tlabel\nA/5 211\t7.5\t0\nC 17\t70\t1\nB/2 3 10\t8\t1\n")
    assert found.X.tolist() == [[7.5], [70], [8]]


def test_limits_are_exact():
    most_rows = HEADER + "1.5,2,1\n3,4,-1\n" * (MAX_POINTS // 2)
    assert len(load(most_rows).y) == MAX_POINTS
    widest = f"{'0.5,' * MAX_FEATURES}1\n{'1.5,' * MAX_FEATURES}-1\n"
    assert len(load(widest).features) == MAX_FEATURES
    for data, message in [
        (most_rows + "5,6,1\n", "more than 50000 rows"),
        (most_rows * 2, "more than 50000 rows"),
        (each_line(widest, "2.5,{}"), "785 features"),
        ("1," * 5000, "more than 1000 columns"),
        ("a," * 300 + "y\n" + "1,2\n" * 40_000, "more than 10,000,000 numbers"),
        (b" " * (MAX_BYTES + 1), "larger than 10 MB"),
    ]:
        with pytest.raises(InputError, match=message):
            load(data)


def test_reading_takes_a_few_times_the_files_size():
    rows = (f"{row % 89 + 10}," * 60 + "pq"[row % 2] for row in range(6_000))
    data = "\n".join(rows).encode()
    load(CLEAN)  # so that imports are not counted
    tracemalloc.start()
    try:
        assert load(data, encoding="utf-8").X.shape == (6_000, 60)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 15 * len(data)  # a string for each cell would alone take 20 times


def test_an_empty_field_is_not_quoted():
    with pytest.raises(InputError, match="A number is missing"):
        parse_number(" ")


@pytest.mark.parametrize(
    ("text", "value"),
    [(" 1,5 ", 1.5), ("−2", -2), ("１２．５", 12.5), (".5", 0.5), ("1,234", 1.234), ("1e3", 1000)],
)
def test_parse_number(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "abc", "nan", "inf", "1e99", "1e-400", "1_0", "1,2,3", "1 2"])
def test_parse_number_refuses(text):
    with pytest.raises(InputError):
        parse_number(text)
