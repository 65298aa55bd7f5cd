"""The points CSV reads back exactly, and no input ends in a traceback."""

import csv
import io
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_app.limits import MAX_FILE_BYTES, MAX_POINTS
from perceptron_app.tables import MAX_BYTES, Choices, as_text_cell, read, write_points

AWKWARD_NAMES = ["id", "label", "label (±1)", "y", "3", "", " ", "=1+1", "'=1", "'", "密度", "x2"]
AWKWARD_NAMES += [
    "<html>",
    "sep=;",
    "# a",
    "a\n1;2;3",
    'a"b',
    "\ufeffa",
    "\0",
    "NA",
    "-1",
    "x₁",
    "'x₁",
]
names = st.sampled_from(AWKWARD_NAMES) | st.text(max_size=12)
values = (
    st.sampled_from([0.0, -0.0, 1.234, 1e-50, -1e50])
    | st.floats(1e-50, 1e50)
    | st.floats(-1e3, -1e-3)
)


@st.composite
def scenes(draw):
    y = draw(st.lists(st.sampled_from([1, -1]), max_size=30))
    column = st.one_of(
        st.just(list(range(1, len(y) + 1))),
        st.just(y),
        st.lists(values, min_size=len(y), max_size=len(y)),
    )
    features = draw(st.lists(st.tuples(names, column), min_size=1, max_size=5))
    features = (features * 200)[: draw(st.sampled_from([len(features), len(features), 200]))]
    X = np.array([cells for _, cells in features], dtype=np.float64).T
    return X, np.array(y), tuple(name for name, _ in features)


@given(scenes(), st.tuples(names, names))
def test_points_read_back_exactly(scene, classes):
    X, y, features = scene
    data = write_points(X, y, features, classes)
    reading = read(data)
    for found in (reading.selection, read(data, reading.choices).selection):
        assert (found.X.shape, found.X.tobytes()) == (X.shape, (X + 0.0).tobytes())
        assert (found.y.tolist(), found.features, found.classes) == (y.tolist(), features, classes)
    assert (len(set(reading.columns)), reading.doubts) == (len(features) + 1, ())


def test_points_read_back_above_the_limit_for_other_tables():
    X = np.random.default_rng(0).normal(size=(3000, 200))
    data = write_points(X, np.ones(3000), [""] * 200, ("", ""))
    assert len(data) > MAX_BYTES
    assert np.array_equal(read(data).selection.X, X)
    part = read(data, Choices(first=3, last=4, features=("2",))).selection
    assert part.X.tolist() == X[1:3, 1:2].tolist()


def test_points_have_limits_too():
    header = write_points(np.empty((0, 1)), [], ["a"], ("", ""))
    assert "50000 rows" in str(read(header + b"1,1\r\n" * (MAX_POINTS + 1)).error.message)
    wide = write_points(np.empty((0, 500)), [], [""] * 500) + (b"1," * 500 + b"1\r\n") * 20_001
    assert "10,000,000 numbers" in str(read(wide).error.message)
    assert "100 MB" in str(read(header + bytes(MAX_FILE_BYTES)).error.message)
    assert "out of range" in str(read(header + b"1e-400,1\r\n").error.message)


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ('\ufeff"id","x₂","label (±1)"\r\n1,0.5,-1\r\n2,1e-07,1\r\n', ("", "")),
        ('id;x₂;"label (±1) [""a"", ""b""]"\n1;0,5;-1\n2;1E-07;1\n', ("a", "b")),
    ],
    ids=["from version 1.0", "saved again by a spreadsheet"],
)
def test_other_points_files(text, classes):
    found = read(text.encode()).selection
    assert (found.X.tolist(), found.y.tolist()) == ([[1, 0.5], [2, 1e-7]], [-1, 1])
    assert (found.features, found.classes) == (("id", ""), classes)


def test_importing_leaves_the_heavy_libraries_alone():
    code = f"import sys; sys.path = {sys.path}; import perceptron_app.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"chardet", "python_calamine"} & set(loaded)


def test_points_open_in_a_spreadsheet():
    data = write_points([[1.0, -0.5], [2, 3]], [1, -1], ["=1+1", "密度"], ("=cat", "dog"))
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["'=1+1", "密度", 'label (±1) ["=cat", "dog"]'],
        ["1", "-0.5", "1"],
        ["2", "3", "-1"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@a", " =1", "\t1", "\r1", "＝1"])
def test_formulas_are_guarded(text):
    assert as_text_cell(text) == "'" + text


@pytest.mark.parametrize("text", ["", "x1", "a=b", "<b>x</b>"])
def test_plain_text_is_left_alone(text):
    assert as_text_cell(text) == text


SEEDS = [
    "id,a,b,label\n1,1.5,2,yes\n2,-3,4e2,no\n3,NA,6,yes\n",
    'Title\n\n"a";"b";"c"\n1,5;1.234,5;-1\n2,5;7;1\n',
    "# a b c\n1 2\t1\n3 4\t-1\n5 6\t1\n",
    "-1\t1.5\t2\r\n1\t2.5\t3\r\n",
    '\ufeff"a","label (±1)"\r\n1,1\r\n2,-1\r\n',
]
PIECES = [*"\n\r\t ,;|\"'.-+e%$#019()−，１²٣\0\x0b\x1c\x85\u2028\ufeffİı"]
PIECES += ["NA", "inf", "1e999", "label", "id", "sep=;\n", "---", "1,234", "\n\n", "0,1,2\n"]


def mutate(rng: random.Random) -> bytes:
    text = rng.choice(SEEDS)
    for _ in range(rng.randint(1, 8)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 2, 9]) :]
    data = text.encode(rng.choice(["utf-8"] * 6 + ["utf-16", "gb18030"]))
    return data[: rng.randint(0, len(data))] if rng.random() < 0.1 else data


@pytest.mark.parametrize("seed", range(3))
def test_damaged_text_gives_sound_points_or_a_message(seed):
    rng = random.Random(seed)
    sound = 0
    for _ in range(1000):
        data = mutate(rng)
        options = {"header": [0, 1, 2], "first": [0, 2, 3, 9], "last": [0, 3, 9], "label": "123"}
        given = {key: rng.choice(some) for key, some in options.items() if rng.random() < 0.15}
        reading = pickle.loads(pickle.dumps(read(data, Choices(**given))))
        assert all(len(row.cells) == len(reading.columns) for row in reading.preview)
        found = reading.selection
        assert (found is None) != (reading.error is None)
        if found is not None:
            sound += 1
            assert found.X.shape == (len(found.y), len(found.features))
            assert np.isfinite(found.X).all()
            again = read(data, reading.choices)
            assert (again.error, again.doubts, again.choices) == (None, (), reading.choices), data
            assert again.selection.X.tolist() == found.X.tolist(), data
            assert again.selection.y.tolist() == found.y.tolist(), data
    assert sound > 50
