"""The default label, features and classes, and what happens when they are given."""

import pytest

from perceptron_app.tables import Choice, Table, choose, read_table, select
from perceptron_core.errors import InputError


def table_of(rows: str) -> Table:
    return read_table(rows.replace(" / ", "\n").encode())


BIRDS = table_of(
    "species,wing,mass,sex / Tern,1.5,30,f / Gull,2.5,NA,m / Auk,3.5,50,f / tern ,4.5,60,m"
    " / Gull,5.5,70,f / Auk,NA,80,m / ,6.5,90,f"
)


@pytest.mark.parametrize(
    ("rows", "label", "features"),
    [
        ("3,3,1 / 4,3,1 / 1,1,-1", 2, (0, 1)),
        ("0,0,0 / 0,1,0 / 1,0,0 / 1,1,1", 2, (0, 1)),
        ("-1,-1,-1 / -1,1,1 / 1,-1,1 / 1,1,-1", 2, (0, 1)),
        ("1,2,1 / 2,3,1 / 3,1,-1", 2, (0, 1)),
        ("-1,1.5,2 / 1,2.5,7 / -1,0.5,3", 0, (1, 2)),
        ("cat,1.5,2 / dog,2.5,7 / cat,0.5,3", 0, (1, 2)),
        ("1.5,2.5,2 / 2.5,3.5,4 / 0.5,1.5,2", 2, (0, 1)),
        ("y,x1,x2 / 0,1.5,1 / 1,2.5,0 / 0,3.5,0", 0, (1, 2)),
        ("a,Label,b / 1.5,0,1 / 2.5,1,0 / 3.5,0,0", 1, (0, 2)),
        ("Id,a,kind / 7,1.5,p / 9,2.5,q / 12,3.5,p", 2, (1,)),
        ("a,PatientID,kind / 1.5,7,p / 2.5,9,q / 3.5,12,p", 2, (0,)),
        ("编号,密度,好瓜 / 1,0.6,是 / 2,0.5,否 / 3,0.4,否", 2, (1,)),
        ("colour,a,ripe / red,1.5,no / green,2.5,yes / red,3.5,no", 2, (1,)),
        ('"",a,kind / "4",1.5,p / "9",2.5,q / "12",3.5,p', 2, (1,)),
        ("NO,humid,kind / 0.5,7,p / 1.5,9,q / 2.5,12,p", 2, (0, 1)),
        ("name,a,kind,note / Ann,1.5,p, / Bo,2.5,q,late / Cy,3.5,p,", 2, (1,)),
        ("a,kind,source / 1.5,p,lab / 2.5,q,lab / 3.5,p,lab", 1, (0,)),
        ("a,kind,, / 1.5,p,,7.5 / 2.5,q,, / 3.5,p,,", 1, (0,)),
        (" / ".join(f"{n},{n}.5,{n % 2}" for n in range(1, 13)), 2, (1,)),
        ("hours,a,pass / " + " / ".join(f"{n},{n}.5,{n % 2}" for n in range(1, 13)), 2, (0, 1)),
    ],
)
def test_default_columns(rows, label, features):
    choice = choose(table_of(rows))
    assert (choice.label, choice.features) == (label, features)


@pytest.mark.parametrize(
    ("first", "second", "classes"),
    [
        ("0", "1", ("1", "0")),
        ("1", "2", ("2", "1")),
        ("-1,0000", "1,0000", ("1", "-1")),
        ("No", "Yes", ("Yes", "No")),
        ("FALSE", "TRUE", ("TRUE", "FALSE")),
        ("否", "是", ("是", "否")),
        ("-", "+", ("+", "-")),
        ("N", "Y", ("Y", "N")),
        ("X", "Y", ("X", "Y")),
        ("none", "mild", ("none", "mild")),
    ],
)
def test_default_positive_class(first, second, classes):
    choice = choose(table_of(f"1.5;{first} / 2.5;{second} / 3.5;{first}"))
    assert (choice.positive, choice.negative) == classes


def test_doubt_names_the_candidates_and_the_option():
    with pytest.raises(InputError, match=r"3 classes: Tern, Gull, Auk\. .*--classes POSITIVE,NEG"):
        choose(BIRDS, label=0)
    with pytest.raises(InputError, match=r"the label: sex, species\. "):
        choose(BIRDS)
    table = table_of("kind,sex,a / p,f,1.5 / q,m,2.5 / r,f,3.5 / p,m,4.5")
    with pytest.raises(InputError, match=r"the label: kind, sex\. .*--label COL"):
        choose(table)
    assert choose(table, guess=True) == Choice(0, (2,), "p", "q")


def test_given_classes_point_to_their_column():
    assert choose(BIRDS, classes=("gull", "TERN")) == Choice(0, (1, 2), "Gull", "Tern")


def test_two_of_three_classes():
    found = select(BIRDS, choose(BIRDS, label=0, classes=(" gull", "TERN")))
    assert found.X.tolist() == [[1.5, 30], [4.5, 60], [5.5, 70]]
    assert (found.y.tolist(), found.y.dtype) == ([-1, -1, 1], "int8")
    assert (found.classes, found.left_out, found.ignored) == (("Gull", "Tern"), 2, ("sex",))


def test_one_class_against_the_rest():
    found = select(BIRDS, choose(BIRDS, label=0, features=[2], classes=("Auk", None)))
    assert (found.y.tolist(), found.classes, found.left_out) == ([-1, 1, -1, -1, 1], ("Auk", ""), 2)


def test_given_numbers_match_any_spelling():
    choice = choose(table_of("1.5,1 / 2.5,-1"), classes=("−1.0", "+1"))
    assert (choice.positive, choice.negative) == ("-1", "1")


def test_a_stray_label_is_reported_even_after_a_guess():
    table = table_of("a,b / 1.5,1 / 2.5,-1 / 3.5,l / 4.5,1")
    with pytest.raises(InputError, match="Row 4, column “b”: “l” is not a number"):
        select(table, choose(table, guess=True))


def test_columns_by_name_or_number():
    assert [BIRDS.column(text) for text in ("mass", " WING", "1", "４")] == [2, 1, 0, 3]
    assert table_of("a,1,label / 1.5,2,p / 2.5,3,q").column("1") == 1
    with pytest.raises(InputError, match="1 to 4, or one of: species, wing, mass, sex"):
        BIRDS.column("0")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"label": 9}, "no column “10”"),
        ({"label": 3, "features": []}, "at least one feature"),
        ({"label": 3, "features": [1, 1]}, "chosen twice"),
        ({"label": 3, "features": [1, 3]}, "both the label and a feature"),
        ({"label": 3, "features": [0]}, "Row 2, column “species”: “Tern” is not a number"),
        ({"label": 3, "classes": ("f", "x")}, "no class “x”. Its classes are: f, m"),
        ({"label": 3, "classes": ("f", "F")}, "cannot be both classes"),
    ],
)
def test_bad_choices(given, message):
    with pytest.raises(InputError, match=message):
        select(BIRDS, choose(BIRDS, **given))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,kind / 1.5,p / 2.5,P", "only one class, “p”"),
        ("3,3,1 / 4,3,1 / 1,1,1", "only one class, “1”"),
        ("0,0,1 / 0,1,1 / 1,0,1", "Several columns could be the label"),
        ("1.5,2.5 / 3.5,4.5 / 5.5,6.5", "No column looks like class labels"),
        ("a,b,label / 1.5,2, / 2.5,3,", "“label” has no values"),
        ("id,kind / 1,p / 2,q / 3,p", "no column of numbers"),
    ],
)
def test_tables_without_two_classes_or_a_feature(rows, message):
    with pytest.raises(InputError, match=message):
        choose(table_of(rows))
