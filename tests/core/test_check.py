"""`check` on right and wrong perceptrons, written as students write them."""

import itertools
import random
import sys

import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from students import (
    B_STEP,
    LOOP,
    SLIPS,
    TEST,
    VISIT,
    W_STEP,
    YIELD,
    changed,
    learner,
    only_returning,
)

from perceptron_core import InputError, check, steps
from perceptron_core.dual import dual_perceptron
from perceptron_core.primal import perceptron

ORDERS = {
    "takes the points in turn": {},
    "has its own order": {VISIT: "for i in np.random.permutation(len(X))"},
    "takes the lowest-numbered mistake": {
        "mistakes += 1": "mistakes += 1",
        YIELD: YIELD + "; break",
    },
}
TIES = {
    "a score of 0 is a mistake": {},
    "a score of 0 is positive": {TEST: "(w @ X[i] + b >= 0) != (y[i] > 0)"},
    "a score of 0 is negative": {TEST: "(w @ X[i] + b > 0) != (y[i] > 0)"},
}
ERROR_RULE = {
    f"if {TEST}": "if (error := y[i] - int(w @ X[i] + b >= 0))",
    "eta * y[i]": "eta * error",
}


@pytest.mark.parametrize("eta", [1, 0.1, 0.3, 0.001, 7])
@pytest.mark.parametrize(("order", "tie"), list(itertools.product(ORDERS, TIES)))
def test_a_right_loop_passes_and_its_convention_is_named(order, tie, eta):
    source = changed({"0.5": str(eta)} | ORDERS[order] | TIES[tie])
    found = check(learner(source))
    assert (found.ok, found.step, found.slip) == (True, None, None)
    assert found.convention == f"η = {eta}; starts at zero; {order}; {tie}; labels -1 and 1"
    assert check(learner(only_returning(source.replace("; break", "\n" + " " * 16 + "break")))).ok


@pytest.mark.parametrize(
    "changes",
    [
        {"np.zeros(X.shape[1])": "np.random.randn(2)"},
        {"np.zeros(X.shape[1])": "np.random.rand(2)", "0.5": "0.001", "range(100)": "range(10)"},
        {"np.zeros(X.shape[1])": "np.random.rand(2)", "<= 0": "< 0"},
        {"np.zeros(X.shape[1])": "np.ones(2)", "eta = 0.5": "eta = 0.5; yield w, b"},
        {"b = 0": "b = 3; yield w, b, None"},
        {"b = 0": "b = 1"},
        {"np.zeros(X.shape[1])": "np.zeros(2, np.float32)", "0.5": "np.float32(0.1)"},
        {YIELD: "yield w.reshape(-1, 1), [b]"},
        {YIELD: "print(w); yield w, b, X[i]"},
        {f"    {YIELD}": YIELD},
        {f"        {YIELD}": YIELD},
        {"if mistakes == 0": "if False", "range(100)": "range(1000)"},
        {"b = 0": "b = 0; order = np.random.permutation(len(X)); X[:], y[:] = X[order], y[order]"},
        {"eta = 0.5": "eta = 1 / len(X)"},
        {f"        {YIELD}": YIELD, "np.zeros": "np.random.rand", "0.5": "0.001"},
    ],
)
def test_other_right_ways_to_write_it_pass(changes, capsys):
    assert check(learner(changed(changes))).ok
    assert capsys.readouterr().out == ""


def test_the_labs_own_learners_and_scikit_learn_pass():
    def fitted(X, y):
        model = Perceptron(tol=None, max_iter=30).fit(X, y)
        return model.coef_, model.intercept_

    def batch(X, y):
        return steps(X, y, order="batch")

    assert [check(it).ok for it in (perceptron, dual_perceptron, steps, batch, fitted)] == [
        True
    ] * 5


@pytest.mark.parametrize("labels", [None, (0, 1)])
@pytest.mark.parametrize("form", [str, only_returning])
def test_the_error_rule_on_0_and_1_passes(form, labels):
    found = check(learner(form(changed(ERROR_RULE))), labels)
    assert found.convention.endswith("a score of 0 is positive; labels 0 and 1")


@pytest.mark.parametrize("ending", [{}, {"for epoch in range(100)": "while True"}])
def test_the_signed_rule_on_0_and_1_is_named(ending):
    assert check(learner(changed(ending)), labels=(0, 1)).slip == "0/1 labels"


def test_a_slip_in_a_rule_for_0_and_1_is_named_without_being_told_the_labels():
    assert (
        check(learner(changed(ERROR_RULE | {"b += eta * error": "pass"}))).slip == "b not updated"
    )


@pytest.mark.parametrize("eta", ["0.5", "0.1"])
@pytest.mark.parametrize(("slip", "step", "changes"), SLIPS)
def test_each_slip_is_named_at_its_first_wrong_update(slip, step, changes, eta):
    found = check(learner(changed(changes | {"0.5": eta})))
    assert (found.ok, bool(found), found.slip) == (False, False, slip)
    assert found.step == step or (step is None and found.step > 1)


@pytest.mark.parametrize("eta", ["0.5", "0.01"])
@pytest.mark.parametrize(("slip", "step", "changes"), SLIPS[:-1])
def test_each_slip_is_named_from_the_last_weights_alone(slip, step, changes, eta):
    assert check(learner(only_returning(changed(changes | {"0.5": eta})))).slip == slip


@pytest.mark.parametrize("other", [ORDERS["has its own order"], {"np.zeros": "np.random.rand"}])
@pytest.mark.parametrize(("slip", "step", "changes"), [*SLIPS[1:8], SLIPS[9], SLIPS[12]])
def test_a_slip_is_named_in_a_random_order_and_from_a_random_start(slip, step, changes, other):
    assert check(learner(changed(changes | other))).slip == slip


@pytest.mark.parametrize("form", [str, only_returning])
@pytest.mark.parametrize(
    "changes",
    [
        {W_STEP: "w = eta * y[i] * X[i]"},
        {W_STEP: "w += eta * y[i] * X[i][::-1]"},
        {W_STEP: "w += eta * y[i] * X[0]"},
        {W_STEP: "pass"},
        {"<= 0": "> 0"},
        {VISIT: "for i in range(len(X) - 1)"},
        {VISIT: "for i in range(1, len(X))"},
        {VISIT: "for i in range(0)"},
        {"range(100)": "range(2)"},
        {"w @ X[i] + b": "w @ X[i] - b"},
    ],
)
def test_an_unknown_slip_is_not_given_a_known_name(changes, form):
    found = check(learner(form(changed(changes))))
    assert (found.ok, found.slip) == (False, "unknown")


@pytest.mark.parametrize(
    "changes",
    [
        {W_STEP: "w = 0.9 * w + eta * y[i] * X[i]"},
        {"mistakes = 0\n": "mistakes = 0; eta *= 0.9\n"},
        {"<= 0": "<= 1"},
        {B_STEP: "b = eta * y[i] * 9"},
        {f"if {TEST}": f"mistakes = 0\n            if {TEST}"},
    ],
)
def test_steps_that_are_not_the_perceptrons_fail_even_if_they_separate(changes):
    assert check(learner(changed(changes))).slip == "unknown"


@pytest.mark.parametrize("form", [str, only_returning])
@pytest.mark.parametrize("start", ["b = 0", "b = 2"])
def test_b_updated_in_the_loop_over_the_features_is_named(form, start):
    changes = {"0.5": "1", "b = 0": start, B_STEP: f"for j in range(len(w)): {B_STEP}"}
    assert check(learner(form(changed(changes)))).slip == "b for each feature"


@pytest.mark.parametrize(("passes", "slip"), [(10, None), (1, "one pass")])
def test_returned_weights_are_followed_from_a_random_start(passes, slip):
    """Its steps are so small that ten passes separate nothing, yet each of them is right."""
    changes = {"np.zeros(X.shape[1])": "np.random.randn(2)", "b = 0": "b = np.random.randn()"}
    changes |= {"0.5": "0.001", "range(100)": f"range({passes})"}
    assert check(learner(only_returning(changed(changes)))).slip == slip


@pytest.mark.parametrize(("changes", "slip"), [({}, None), ({B_STEP: "b += eta"}, "b without y")])
def test_returned_weights_are_followed_from_a_start_that_depends_on_the_data(changes, slip):
    start = {"np.zeros(X.shape[1])": "np.random.rand(2)", "b = 0": "b = X[:, 0].max() + 0.37"}
    slow = {"0.5": "0.01", "range(100)": "range(25)"}
    assert check(learner(only_returning(changed(start | slow | changes)))).slip == slip


@pytest.mark.parametrize(("slip", "step", "changes"), SLIPS[3:7])
def test_a_slip_is_named_from_the_last_weights_at_an_unusual_eta(slip, step, changes):
    assert check(learner(only_returning(changed(changes | {"0.5": "0.7"})))).slip == slip


def test_trying_the_other_labels_does_not_wait_out_a_whole_endless_loop():
    passes = []

    def forgets_a_point(X, y):
        w, b = np.zeros(2), 0
        while wrong := [i for i in range(1, len(X)) if y[i] * (w @ X[i] + b) <= 0]:
            passes.append(None)  # with a label of 0, it never ends
            w, b = w + y[wrong[0]] * X[wrong[0]], b + y[wrong[0]]
        return w, b

    assert check(forgets_a_point).slip == "unknown"
    assert len(passes) < 50_000


@pytest.mark.parametrize("eta", ["1", "0.1", "0.01", "0.002", "7"])
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("order", ["takes the points in turn", "takes the lowest-numbered mistake"])
def test_the_convention_is_found_from_the_last_weights_alone(order, tie, eta):
    source = changed({"0.5": eta} | ORDERS[order] | TIES[tie])
    assert check(learner(only_returning(source))).convention == check(learner(source)).convention


def test_the_report_gives_the_data_and_the_right_arithmetic():
    found = check(learner(changed({B_STEP: "b += eta"})))
    assert str(found).splitlines()[2:] == [
        "The smallest data that shows it: x = (1, 2), y = +1; x = (2, −1), y = −1.",
        "Update 2 went from w = (0.5, 1), b = 0.5 to w = (−0.5, 1.5), b = 1.",
        "Point 2 (x = (2, −1), y = −1) had y(w·x + b) = −0.5 ≤ 0. With η = 0.5, the perceptron's "
        "update is w = (0.5, 1) + 0.5×(−1)×(2, −1) = (−0.5, 1.5) and b = 0.5 + 0.5×(−1) = 0.",
    ]
    assert "&lt;" in check(learner(changed({"<= 0": "< 0"})))._repr_html_()


def test_an_exception_shows_the_students_own_line():
    def broken(X, y):
        w = np.zeros(3)
        return np.linalg.norm(w @ X[0]), 0

    found = check(broken)
    assert found.slip == "error"
    assert "ValueError" in str(found)
    assert "return np.linalg.norm(w @ X[0]), 0" in str(found)


@pytest.mark.parametrize(
    "wrong", [lambda X, y: None, lambda X, y: [1, 2, 3], lambda X: 0, Perceptron]
)
def test_another_shape_gets_the_adapter(wrong):
    assert "lambda X, y:" in str(check(wrong))


@pytest.mark.parametrize(
    "source",
    [
        changed({"for epoch in range(100)": "while True", "mistakes == 0": "False"}),
        "def perceptron(X, y):\n while True: pass",
        "def perceptron(X, y):\n while True:\n  try:\n   while True: X = 0\n  except:\n   pass",
    ],
)
def test_an_endless_loop_is_stopped(source):
    assert check(learner(source)).slip == "endless loop"
    assert sys.gettrace() is None


def test_it_leaves_the_callers_random_numbers_alone():
    random.seed(5)
    before = random.getstate()
    check(learner(changed({VISIT: "for i in __import__('random').sample(range(len(X)), len(X))"})))
    assert random.getstate() == before


def test_a_call_in_place_of_the_function_is_explained():
    with pytest.raises(InputError, match=r"check\(f\)"):
        check(learner(LOOP)(np.eye(2), [1, -1]))
