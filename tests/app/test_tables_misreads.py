"""Files that are easy to misread, through the command line's options."""

import argparse
import json
from pathlib import Path

import pytest

from perceptron_app.cli import table_options
from perceptron_app.cli.main import main
from perceptron_core import InputError, train

TREES = (6, ("Height", "Width"), ("oak", "elm"))
SIGNS = ("1", "-1")


def parse(options):
    parser = argparse.ArgumentParser()
    table_options.describe(parser)
    return parser.parse_args(options)


def load(command):
    name, *options = command.split()
    data = (Path(__file__).with_name("misreads") / name).read_bytes()
    return table_options.selection_of(data, parse(options))


@pytest.mark.parametrize(
    ("command", "rows", "features", "classes"),
    [
        ("one_hot_outputs.csv", 4, ("a", "b"), ("1", "0")),
        ("one_hot_outputs.csv --label out_yes", 4, ("a", "b"), ("1", "0")),
        ("gates.txt --label xor --features x1,x2", 4, ("x1", "x2"), ("1", "0")),
        ("untitled_id.csv --features 3,4", 14, ("x3", "x4"), ("M", "B")),
        ("python_rows.txt", 5, ("x1", "x2"), SIGNS),
        ("quoted_labels.csv", 5, ("x1", "x2"), SIGNS),
        ("note_column.csv --label y", 5, ("x1", "x2"), SIGNS),
        ("trailing_comments.txt", 4, ("x1", "x2"), SIGNS),
        ("slash_comment.txt", 4, ("x1", "x2"), SIGNS),
        ("letter_truth_table.csv", 4, ("p", "q"), ("T", "F")),
        ("passengers.csv --label Survived", 5, ("Pclass", "Age", "Fare"), ("1", "0")),
        ("small.arff", 4, ("x1", "x2"), ("dog", "cat")),
        ("windows_1252.csv", 3, ("Größe", "Gewicht"), ("Hund", "Katze")),
        ("short_gbk.csv --encoding gbk", 3, ("学时", "x2"), SIGNS),
        ("class_na.csv --classes NA,EU", 4, ("x1", "x2"), ("NA", "EU")),
        ("numbered_xor.csv --features x1,x2", 4, ("x1", "x2"), ("1", "0")),
        ("header_in_one_cell.csv --header 1", 4, ("len", "wid"), ("a", "b")),
        ("count_line.txt --rows 2-", 4, ("x1", "x2", "x3"), ("2", "1")),
        ("wide_title.xlsx", *TREES),
        ("units_row.xlsx", *TREES),
        ("units_row.xlsx --header 2 --rows 4-7", 4, ("m", "cm"), ("oak", "elm")),
        ("units_row.xlsx --header 0 --rows 4-", 5, ("x1", "x2"), ("oak", "elm")),
        ("digit_header.xlsx", 6, ("1st exam", "2nd exam"), ("oak", "elm")),
        ("year_header.xlsx", 6, ("2022", "2023"), ("oak", "elm")),
        ("cover_sheet.xlsx", *TREES),
        ("mean_row.xlsx --classes oak", 6, ("Height", "Width"), ("oak", "")),
        ("merged_labels.xlsx", *TREES),
    ],
)
def test_right_results(command, rows, features, classes):
    found = load(command)
    assert (len(found.y), found.features, found.classes) == (rows, features, classes)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("gates.txt", "the label: xor, and, or. .* --label COL"),
        ("gates.txt --label xor", "features: and, or.* --features COL,COL"),
        ("untitled_id.csv", "features: x1.* --features COL,COL"),
        ("note_column.csv", "the label: y, checked"),
        ("features_in_rows.csv", "points must be rows"),
        ("numbered_xor.csv", "features: example.* --features x1,x2"),
        ("classes_side_by_side.csv", "Each point needs a row of its own, with its label"),
        ("header_in_one_cell.csv", "Is row 1 the header.* --header 1"),
        ("count_line.txt", "Is row 1 a point.* --rows 2-"),
        ("tuple_cells.csv", "each number on its own, without brackets"),
        ("sparse.libsvm", "LIBSVM"),
        ("class_na.csv", "“NA” a class, or a missing label.* --classes"),
        ("windows_1252.csv --encoding utf-8", "encoding “utf-8”.* --encoding NAME"),
        ("windows_1252.csv --encoding hex", "encoding “hex”"),
        ("gates.txt --classes a,b,c", "--classes takes"),
    ],
)
def test_questions_and_refusals(command, message):
    with pytest.raises(InputError, match=message):
        load(command)


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.chdir(Path(__file__).with_name("misreads"))

    def output(command):
        assert main(["train", *command.split()]) == 0
        return capsys.readouterr()

    return output


@pytest.mark.parametrize(
    ("command", "updates", "w", "b"),
    [
        ("label_first_gate.csv", 18, [3, 2], -4),
        ("last_row_max.csv", 14, [-1.9, 1], -10),
        ("fractions.csv", 7, [-2, 2], -3),
        ("bias_column.csv --no-bias", 6, [2, 1, 3], 0),
        ("tuple_rows.txt", 8, [1, 3], -4),
        ("one_point.csv --start=-1,0.5,0 --max-updates 1", 1, [1, 1.5], 1),
    ],
)
def test_right_runs(run, command, updates, w, b):
    facts = json.loads(run(f"{command} --json").out)
    assert (facts["updates"], facts["w"], facts["b"]) == (updates, w, b)


def test_a_constant_column_is_named_while_the_bias_is_on(run):
    assert "“x0” is constant" in run("bias_column.csv").err
    assert "--no-bias" in run("bias_column.csv").err
    assert run("bias_column.csv --no-bias").err == ""


def test_one_row_is_not_plural(run):
    assert run("one_point.csv").out.startswith("1 row;")


def test_a_test_file_without_labels_is_predicted(run):
    command = "train.csv --test unlabelled_test.csv"
    assert run(command).out.endswith("row 2: 1\nrow 3: -1\n")
    assert json.loads(run(f"{command} --json").out)["predictions"] == [1, -1]


@pytest.mark.parametrize(("book", "bias"), [("lfd", "w₀ = 1"), ("negnevitsky", "θ = -1")])
def test_the_start_is_shown_in_the_books_symbols(run, book, bias):
    command = f"train.csv --textbook {book} --start=-3,1,1"
    assert f"start: w₁ = -3, w₂ = 1, {bias}\n" in run(command).out
    assert f"start: w₁ = -3, w₂ = 1, {bias}\n" in run(f"{command} --json").err


def test_letters_are_truth_values():
    found = load("letter_truth_table.csv")
    assert train(found.X, found.y).updates == 18


def test_columns_left_out_are_named(capsys):
    load("one_hot_outputs.csv --label out_yes")
    load("passengers.csv --label Survived")
    assert capsys.readouterr().err.splitlines() == [
        "Columns left out because they repeat the label: out_no.",
        "Columns left out because they are ids: PassengerId, Ticket.",
        "Columns left out because they do not hold numbers: Name, Sex.",
        "Rows left out for missing cells: 1.",
    ]


def test_a_header_of_zero_counts_as_given():
    assert table_options.given(parse(["--header", "0"]))
    assert not table_options.given(parse([]))
