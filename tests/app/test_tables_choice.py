"""The default label, features and classes, and what happens when they are given."""

import pytest

from perceptron_app.tables import Choices, read


def reading_of(rows, **choices):
    return read(rows.replace(" / ", "\n").encode(), Choices(**choices))


def counted(form, rows):
    return " / ".join(form.format(n=n, odd=n % 2, third=n % 3) for n in range(1, rows + 1))


BIRDS = (
    "species,wing,mass,sex / Tern,1.5,30,f / Gull,2.5,NA,m / Auk,3.5,50,f / tern ,4.5,60,m"
    " / Gull,5.5,70,f / Auk,NA,80,m / ,6.5,90,f"
)


@pytest.mark.parametrize(
    ("rows", "label", "features"),
    [
        ("3,3,1 / 4,3,1 / 1,1,-1", 2, (0, 1)),
        ("0,0,0 / 0,1,0 / 1,0,0 / 1,1,1", 2, (0, 1)),
        ("-1,-1,-1 / -1,1,1 / 1,-1,1 / 1,1,-1", 2, (0, 1)),
        ("-1,1.5,2 / 1,2.5,7 / -1,0.5,3", 0, (1, 2)),
        ("cat,1.5,2 / dog,2.5,7 / cat,0.5,3", 0, (1, 2)),
        ("1.5,2.5,2 / 2.5,3.5,4 / 0.5,1.5,2", 2, (0, 1)),
        ("y,x1,x2 / 0,1.5,1 / 1,2.5,0 / 0,3.5,0", 0, (1, 2)),
        ("a,Label,b / 1.5,0,1 / 2.5,1,0 / 3.5,0,0", 1, (0, 2)),
        ("Id,a,kind / 7,1.5,p / 9,2.5,q / 12,3.5,p", 2, (1,)),
        ("a,PatientID,kind / 1.5,7,p / 2.5,9,q / 3.5,12,p", 2, (0,)),
        ("编号,密度,好瓜 / 1,0.6,是 / 2,0.5,否 / 3,0.4,否", 2, (1,)),
        ("c,d,e,a,ripe / p,r,u,1.5,no / q,r,v,2.5,yes / p,r,v,3.5,no / q,s,u,4,no", 4, (3,)),
        ("a,b,c / 0,0,0 / 0,1,0 / 1,0,1 / 1,1,1", 2, (0, 1)),
        ("y,x1,x2 / 0,0,0 / 1,0,1 / 1,1,0 / 0,1,1", 0, (1, 2)),
        ("1,0,0,0 / 1,0,1,0 / 1,1,0,0 / 1,1,1,1", 3, (0, 1, 2)),
        (",0,1,2 / 0,1.5,2,1 / 1,3,4,-1 / 2,5,1,1", 3, (1, 2)),
        ("d = np.array([[2.5, 3, 1],  # first / [4, 3.5, 1], / [1, 1.5, -1]])", 2, (0, 1)),
        ('"",a,kind / "4",1.5,p / "9",2.5,q / "12",3.5,p', 2, (1,)),
        ("NO,humid,kind / 0.5,7,p / 1.5,9,q / 2.5,12,p", 2, (0, 1)),
        ("name,a,kind,note / Ann,1.5,p, / Bo,2.5,q,late / Cy,3.5,p,", 2, (1,)),
        ("a,kind,source / 1.5,p,lab / 2.5,q,lab / 3.5,p,lab", 1, (0,)),
        ("a,kind,, / 1.5,p,,7.5 / 2.5,q,, / 3.5,p,,", 1, (0,)),
        ("x1,x2,y / 1,2,1 / 2,3,1 / 3,1,-1", 2, (0, 1)),
        ("0,1,1 / 2,0,-1 / 3,0,1", 2, (0, 1)),
        ("a,b,y / 0,1,0 / 1,1,1 / 1,0,0", 2, (0, 1)),
        ("student,a,pass / 17,1.5,p / 4,2.5,q / 23,3.5,p", 2, (1,)),
        ("legs,a,kind / 4,1.5,p / 2,2.5,q / 4,3.5,p / 2,1,q", 2, (0, 1)),
    ],
)
def test_default_columns(rows, label, features):
    reading = reading_of(rows)
    assert (reading.error, reading.doubts) == (None, ())
    assert reading.choices.label == reading.columns[label]
    assert reading.choices.features == tuple(reading.columns[at] for at in features)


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
    reading = reading_of(f"1.5;{first} / 2.5;{second} / 3.5;{first}")
    assert (reading.selection.classes, reading.doubts) == (classes, ())


@pytest.mark.parametrize(
    ("rows", "given", "choice", "message"),
    [
        (BIRDS, {}, "label", "the label: sex, species."),
        (BIRDS, {"label": "1"}, "positive", "3 classes: Tern, Gull, Auk."),
        (BIRDS, {"label": "1", "positive": "Auk"}, "negative", "3 classes"),
        ("a,smoker,ill / 1.5,0,1 / 2.5,1,1 / 3.5,0,0", {}, "label", "ill, smoker"),
        ("a,b / 1.5,1 / 2.5,-1 / 3.5,l / 4.5,1", {}, "positive", "Row 4, column “b”: “l” is not"),
        ("hours,a,pass / " + counted("{n},{third}.5,{odd}", 30), {}, "features", "hours"),
        (counted("{n},{third}.5,{odd}", 6), {}, "features", "x1"),
        (
            "a,p,q,r / 1.5,1,0,0 / 2.5,0,1,0 / 3.5,0,0,1 / 4.5,1,0,0 / 5.5,0,1,0",
            {"label": "p"},
            "features",
            "q, r",
        ),
        (
            "kind,a / p,1.5 / p,2 / q,3 / q,4 / Overall,2.6",
            {"positive": "p", "negative": ""},
            "last",
            "row 6",
        ),
        ("a b / 3 3.5 1 / 4 3 1 / 1 1 -1", {}, "features", "x1"),
        ("a,0,0,1,1 / b,0,1,0,1 / xor,0,1,1,0", {}, "label", "points must be rows"),
        ("10,20,kind / 1,2,p / 2,3,p / 3,1,q / 4,4,q", {}, "header", "row 1"),
    ],
)
def test_a_doubt_names_the_choice_that_settles_it(rows, given, choice, message):
    reading = reading_of(rows, **given)
    assert reading.doubts[0].choice == choice
    assert message in str(reading.doubts[0].message)
    again = read(rows.replace(" / ", "\n").encode(), reading.choices)
    assert (again.doubts, again.selection.X.tolist()) == ((), reading.selection.X.tolist())


@pytest.mark.parametrize(
    ("rows", "choice", "guess"),
    [
        # A column counts the rows, wherever it stands, or numbers them in another way.
        ("1,2,1 / 2,3,1 / 3,1,-1", "features", ("x2",)),
        (counted("{n},{n}.5,{odd}", 12), "features", ("x2",)),
        ("a,b,t,n / 0,0,0,1 / 1,1,0,2 / 0,1,1,3 / 1,0,1,4", "features", ("a", "b")),
        ("n,a,kind / 3,.5,p / 1,.1,q / 5,.2,p / 2,.7,q / 4,.3,p", "features", ("a",)),
        ("a,number,kind / 1.5,3,p / 2.5,3,q / 3.5,5,p / 4.5,3,q", "features", ("a",)),
        ("a,code,kind / 1.5,0,p / 2.5,1,q / 3.5,1,q", "features", ("a",)),
        # Several columns could be the label, and no title settles it.
        ("out,a,b / 0,0,0 / 0,0,1 / 0,1,0 / 1,1,1", "label", "b"),
        ("0,0,1,0 / 1,1,1,1 / 1,0,1,1 / 0,1,0,0 / 0,1,1,1", "label", "x4"),
        ("colour,a,b / red,1.5,1 / green,2.5,-1 / red,3.5,1 / red,0,-1", "label", "b"),
        ("sex,a,stage / f,1.5,2 / m,2.5,4 / f,3.5,4 / m,0,2", "label", "sex"),
        ("group,a,b / 1,1.5,0 / 2,2.5,0 / 1,3.5,1 / 2,0,0", "label", "b"),
        ("2,0,4.8 / 1,1,-2.9 / 1,0,-3.3 / 2,0,-2.5 / 1,1,3", "label", "x2"),
        ("h,w,h,w / 5,4,0,1 / 4,6,2,0 / 6,5,1,1", "label", "w (2)"),
        # A row that has a class looks like a summary, a note or the header.
        ("name,a,y / Al,1.5,1 / Bo,2.5,-1 / Cy,3,1 / Max,0.5,-1", "last", 4),
        ("a,b,kind / 1.5,2,p / 2.5,3,q / tall,wide,p", "last", 3),
        ("a,b,kind / 1cm,2kg,p / 1.5,2,p / 2.5,3,q", "first", 3),
        ("1cm,2kg,p / 1.5,2,p / 2.5,3,q", "header", 1),
        ("0,1,2 / 1.5,2,2 / 2.5,3,1", "header", 1),
        # All the points are on one side.
        ("3,3,1 / 4,3,1 / 1,1,1", "positive", "1"),
        ("a,b,t / 3,3,0 / 4,1,0", "positive", "1"),
    ],
)
def test_what_is_not_plain_is_asked_with_a_best_guess(rows, choice, guess):
    reading = reading_of(rows)
    assert [doubt.choice for doubt in reading.doubts] == [choice]
    assert getattr(reading.choices, choice) == guess
    assert read(rows.replace(" / ", "\n").encode(), reading.choices).doubts == ()


def test_a_row_in_doubt_is_kept_if_the_answer_is_yes():
    rows = "name,a,y / Al,1.5,1 / Bo,2.5,-1 / Max,0.5,-1"
    assert reading_of(rows, last=4).selection.X.tolist() == [[1.5], [2.5], [0.5]]


def test_each_thing_left_out_has_its_reason():
    rows = (
        "Title / id,name,a,kind, / 7,Al,1.5,p,9 / # checked / 8,Bo,2.5,q, / 9,Cy,3,p, / Mean,,2,,"
    )
    assert list(map(str, reading_of(rows).notes)) == [
        "Rows left out because they stand above the data: 1.",
        "Rows left out because they are remarks or repeat the header: 4.",
        "Rows left out because they stand below the data: 7.",
        "Columns left out because they are ids: id.",
        "Columns left out because they do not hold numbers: name.",
        "Columns left out because they are mostly empty: x5.",
    ]


def test_two_of_three_classes_point_to_their_column():
    reading = reading_of(BIRDS, positive=" gull", negative="TERN")
    found = reading.selection
    assert found.X.tolist() == [[1.5, 30], [4.5, 60], [5.5, 70]]
    assert (found.y.tolist(), found.y.dtype) == ([-1, -1, 1], "int8")
    assert (found.classes, reading.classes, reading.doubts) == (
        ("Gull", "Tern"),
        ("Tern", "Gull", "Auk"),
        (),
    )
    assert list(map(str, reading.notes)) == [
        "Columns left out because they do not hold numbers: sex.",
        "Rows left out for missing cells: 2.",
        "Rows of other classes left out: 2.",
    ]


def test_one_class_against_the_rest():
    found = reading_of(BIRDS, features=("mass",), positive="Auk", negative="").selection
    assert (found.y.tolist(), found.classes) == ([-1, 1, -1, -1, 1], ("Auk", ""))


def test_given_numbers_match_any_spelling():
    found = reading_of("1.5,1 / 2.5,-1", positive="−1.0", negative="+1").selection
    assert (found.y.tolist(), found.classes) == ([-1, 1], ("-1", "1"))


def test_a_word_for_missing_is_a_class_when_chosen():
    reading = reading_of("1,NA / 2,EU / 3,AS / 4,EU", positive="NA", negative="EU")
    assert (reading.selection.y.tolist(), reading.classes) == ([1, -1, -1], ("EU", "AS", "NA"))


def test_bad_cells_that_are_not_used_block_nothing():
    rows = "a,b,label / 1,2,p / 3,x,q / 1e99,4,r / 5,6,q / oops,7,p"
    reading = reading_of(rows, features=("a",), positive="p", negative="q", last=5)
    assert reading.selection.X.tolist() == [[1], [3], [5]]
    assert [row.role for row in reading.preview] == [
        "header",
        "used",
        "used",
        "unused",
        "used",
        "unused",
    ]


def test_columns_by_name_or_number():
    found = reading_of(BIRDS, label="４", features=("3", " WING")).choices
    assert (found.label, found.features) == ("sex", ("mass", "wing"))
    assert reading_of("a,1,label / 1.5,2,p / 2.5,3,q", features=("1",)).selection.X.sum() == 5


def test_one_of_two_stacked_tables():
    rows = "a,b,label / 1,2,p / 3,4,q /  / c,kind / 5,u / 6,v / 7,u"
    assert reading_of(rows, last=3).selection.X.tolist() == [[1, 2], [3, 4]]
    found = reading_of(rows, header=5).selection
    assert (found.features, found.X.tolist()) == (("c",), [[5], [6], [7]])


def test_the_preview_shows_both_ends_and_the_chosen_rows():
    reading = reading_of("Title / ,a,label / " + counted(",{n}.5,{odd}", 60), first=30)
    assert [row.line for row in reading.preview] == [*range(1, 13), 29, 30, 31, *range(59, 63)]
    assert reading.preview[:2] == [(1, ["Title", ""], "unused"), (2, ["a", "label"], "header")]
    assert reading.preview[12:14] == [(29, ["27.5", "1"], "unused"), (30, ["28.5", "0"], "used")]


def test_too_many_features_leave_the_columns_to_choose_from():
    rows = f"{'0.5,' * 800}1 / {'1.5,' * 800}-1"
    reading = reading_of(rows)
    assert (reading.error.choice, len(reading.columns)) == ("features", 801)
    assert reading_of(rows, features=("x800",)).selection.X.tolist() == [[0.5], [1.5]]


def test_the_listed_classes_hold_the_chosen_ones():
    reading = reading_of(counted("{odd}.5,c{n}", 300), label="2", positive="c299", negative="c300")
    assert (len(reading.classes), reading.classes[-2:]) == (200, ("c299", "c300"))


@pytest.mark.parametrize(
    ("given", "choice", "message"),
    [
        ({"label": "0"}, "label", "1 to 4, or one of: species, wing, mass, sex"),
        ({"features": ()}, "features", "at least one feature"),
        ({"features": ("2", "wing")}, "features", "chosen twice"),
        ({"features": ("2", "4")}, "features", "both the label and a feature"),
        ({"features": ("1",)}, "features", "Row 2, column “species”: “Tern” is not a number"),
        ({"positive": "f", "negative": "x"}, "negative", "no class “x”. Its classes are: f, m"),
        ({"positive": "f", "negative": "F"}, "negative", "cannot be both classes"),
        ({"header": 99}, "header", "Row 99 is empty"),
        ({"first": 99}, "first", "no rows of numbers"),
    ],
)
def test_bad_choices_leave_the_preview(given, choice, message):
    reading = reading_of(BIRDS, **{"label": "4"} | given)
    assert (reading.error.choice, len(reading.preview)) == (choice, 8)
    assert message in str(reading.error.message)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,kind / 1.5,p / 2.5,P", "only one class, “p”"),
        ("a,label / 1.5,2 / 2.5,2", "only one class, “2”"),
        ("1.5,2.5 / 3.5,4.5 / 5.5,6.5", "No column looks like class labels"),
        ("a,b,label / 1.5,2, / 2.5,3,", "“label” has no values"),
        ("id,kind / 1,p / 2,q / 3,p", "no column of numbers"),
    ],
)
def test_tables_without_two_classes_or_a_feature(rows, message):
    assert message in str(reading_of(rows).error.message)
