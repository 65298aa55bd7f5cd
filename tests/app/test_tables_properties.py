"""The points CSV reads back exactly, and no input ends in a traceback."""

import csv
import io
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_app.tables import as_text_cell, choose, read_table, select, write_points
from perceptron_core.errors import InputError

AWKWARD_NAMES = ["id", "label", "label (±1)", "y", "3", "", " ", "=1+1", "'=1", "'", "密度", "x2"]
AWKWARD_NAMES += ["<html>", "sep=;", "# a", "a\n1;2;3", 'a"b', "\ufeffa", "\0", "NA", "-1"]
names = st.sampled_from(AWKWARD_NAMES) | st.text(max_size=12)
values = (
    st.sampled_from([0.0, -0.0, 1.234, 1e-50, -1e50])
    | st.floats(1e-50, 1e50)
    | st.floats(-1e3, -1e-3)
)


@st.composite
def scenes(draw):
    y = draw(st.permutations([1, -1, *draw(st.lists(st.sampled_from([1, -1]), max_size=30))]))
    column = st.one_of(
        st.just(list(range(1, len(y) + 1))),
        st.just(y),
        st.lists(values, min_size=len(y), max_size=len(y)),
    )
    features = draw(st.lists(st.tuples(names, column), min_size=1, max_size=5))
    features = (features * 200)[: draw(st.sampled_from([len(features), len(features), 200]))]
    X = np.array([cells for _, cells in features], dtype=np.float64).T
    return X, np.array(y), tuple(name for name, _ in features)


@given(scenes())
def test_points_read_back_exactly(scene):
    X, y, features = scene
    table = read_table(write_points(X, y, features))
    found = select(table, choose(table))
    assert found.X.tobytes() == (X + 0.0).tobytes()
    assert (found.y.tolist(), found.features) == (y.tolist(), features)
    assert len(set(table.names)) == len(features) + 1


def test_points_open_in_a_spreadsheet():
    data = write_points([[1.0, -0.5], [2, 3]], [1, -1], ["=1+1", "密度"])
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["'=1+1", "密度", "label (±1)"],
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
    '"a","label (±1)"\r\n1,1\r\n2,-1\r\n',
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
    read = 0
    for _ in range(1000):
        try:
            table = read_table(mutate(rng))
            assert len(table.head(99)) == table.rows
            label = rng.choice([None, rng.randrange(len(table.names))])
            found = select(table, choose(table, label=label, guess=rng.random() < 0.7))
        except InputError:
            continue
        read += 1
        assert found.X.shape == (len(found.y), len(found.features))
        assert np.isfinite(found.X).all()
        assert set(found.y.tolist()) == {1, -1}
    assert read > 50
