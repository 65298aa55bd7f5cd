"""Perceptrons as students write them, as source text. Each slip is one change to a right one."""

LOOP = """\
import numpy as np

def perceptron(X, y):
    w = np.zeros(X.shape[1])
    b = 0
    eta = 0.5
    for epoch in range(100):
        mistakes = 0
        for i in range(len(X)):
            if y[i] * (w @ X[i] + b) <= 0:
                w += eta * y[i] * X[i]
                b += eta * y[i]
                mistakes += 1
                yield w, b, i
        if mistakes == 0:
            break
"""
TEST = "y[i] * (w @ X[i] + b) <= 0"
W_STEP, B_STEP, YIELD = "w += eta * y[i] * X[i]", "b += eta * y[i]", "yield w, b, i"
VISIT = "for i in range(len(X))"

SLIPS = [
    ("strict test", 1, {"<= 0": "< 0"}),
    ("wrong sign", 1, {"w +=": "w -=", "b +=": "b -="}),
    ("wrong sign", 1, {"b +=": "b -="}),
    ("b not updated", 1, {B_STEP: "pass"}),
    ("b without y", 2, {B_STEP: "b += eta"}),
    ("b without eta", 1, {B_STEP: "b += y[i]"}),
    ("w without eta", 1, {W_STEP: "w += y[i] * X[i]"}),
    ("w without y", 2, {W_STEP: "w += eta * X[i]"}),
    ("0/1 labels", 2, {"b = 0": "b = 0; y = np.where(y > 0, 1, 0)"}),
    ("updates on right points", 3, {TEST: "True"}),
    ("updates on right points", 2, {"<= 0": ">= 0"}),
    ("test without y", 2, {TEST: "w @ X[i] + b <= 0"}),
    ("one pass", 3, {"range(100)": "range(1)"}),
    ("one update", 2, {YIELD: f"{YIELD}; return"}),
    (
        "stale weights",
        None,
        {"mistakes = 0\n": "mistakes = 0; scores = X @ w + b\n", "w @ X[i] + b)": "scores[i])"},
    ),
]
"""Each slip, its first wrong update on the check's data, and the changes that make it."""


def changed(changes, source=LOOP):
    for old, new in changes.items():
        assert old in source, old
        source = source.replace(old, new)
    return source


def only_returning(source):
    source = source.replace(f"{YIELD}; return", "return w, b").replace(YIELD, "pass")
    return source + "    return w, b\n"


def learner(source):
    names = {"__name__": "student"}
    exec(compile(source, "<student>", "exec"), names)
    return names["perceptron"]
