import pickle

import numpy as np
import pandas as pd
import pytest

from perceptron_core import InputError, Kernel, novikoff, steps, train

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


@pytest.mark.parametrize(
    "points", [X, np.array(X), pd.DataFrame(X), pd.DataFrame(X).convert_dtypes()]
)
@pytest.mark.parametrize(
    "labels", [Y, [1, 1, 0], [True, True, False], pd.Series(Y), pd.DataFrame(Y)]
)
def test_containers_and_label_styles(points, labels):
    assert train(points, labels).picks == [0, 2, 2, 2, 0, 2, 2]


def test_float32_means_its_own_shortest_decimal():
    small = np.array([[0.1, 0.1], [0.3, 0.3], [0.2, 0.2]], dtype=np.float32)
    mixed = pd.DataFrame(small).astype({0: "float32"}).assign(zero=0)
    assert train(small, Y).cycle == train(mixed, Y).cycle == (35, 4)


def test_steps_share_no_arrays():
    points, seen = np.array(X, dtype=float), []
    for w, b, point in steps(points, Y):
        seen.append((*w, b))
        w[:], point.x[:], points[:] = 99, 99, 99
    assert seen[-1] == (1, 1, -3)


@pytest.mark.parametrize("function", [steps, train, novikoff])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": [[3, 3], [np.nan, 3], [1, 1]]}, "NaN or infinity in row 2"),
        ({"X": [[3, 3], [4, 3], [1, -np.inf]]}, "NaN or infinity in row 3"),
        ({"X": [[3, 3], [4], [1, 1]]}, "ragged"),
        ({"X": [[3, 3], [4, "x"], [1, 1]]}, "not a number"),
        ({"X": [[3, 3], [4, None], [1, 1]]}, "not a number"),
        ({"X": [[3, 3], [4, 1e51], [1, 1]]}, "magnitude"),
        ({"X": [[3, 3], [4, 10**400], [1, 1]]}, "magnitude"),
        ({"X": [[3, 3], [4, 1e-51], [1, 1]]}, "magnitude"),
        ({"X": [], "y": []}, "no points"),
        ({"y": [1, -1]}, "lengths differ"),
        ({"y": [1, 0, -1]}, "3 different labels"),
        ({"y": ["a", "b", "c"]}, r"write: y = np.asarray\(y\) == 'a'"),
        ({"y": ["a", "a", "a"]}, "Every label is 'a'"),
        ({"y": ["a", None, "b"]}, "no label in row 2"),
        ({"y": [1, 1, np.nan]}, "no label in row 3"),
        ({"y": np.array(["a", 1, 1], dtype=object)}, "mixes"),
        ({"eta": 0}, "eta"),
        ({"eta": 1e51}, "magnitude"),
        ({"tie": "zero"}, "tie"),
        ({"order": "best"}, "order"),
        ({"eta": float("nan")}, "eta"),
        ({"start": [1, 2]}, "3 numbers"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(**{"X": X, "y": Y, **arguments})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"picks": [0, 1]}, "update 2, point 2 .* not a mistake"),
        ({"picks": [3]}, "picks"),
        ({"picks": [-1]}, "picks"),
        ({"seed": -1}, "seed"),
        ({"seed": 0.5}, "seed"),
        ({"order": "batch", "picks": [0]}, "batch .* picks"),
        ({"order": "first", "max_epochs": 3}, "epochs needs the points in turn"),
        ({"picks": [0], "max_epochs": 3}, "epochs .* picks"),
        ({"max_epochs": 1.5}, "max_epochs"),
        ({"form": "dual", "start": [0, 0, 1], "bias": False}, "dual .* fixed threshold"),
        ({"form": "other"}, "form"),
        ({"max_updates": -1}, "max_updates"),
        ({"form": "dual", "start": [1, 0, 0]}, "start must be zero"),
        ({"kernel": "sigmoid"}, "kernel"),
        ({"rule": "svm"}, "The rules are perceptron, margin"),
        ({"margin": 2}, "no setting “margin”"),
        ({"rule": "margin", "margin": -1}, "margin μ"),
        ({"rule": "adaline", "order": "random"}, "no setting “order”"),
        ({"rule": "logistic", "kernel": "rbf"}, "no setting “kernel”"),
        ({"learner": steps, "eta": 0.5}, "eta would not reach it"),
        ({"learner": 3}, "the function itself"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        train(X, Y, **options)


def test_dual_limits():
    with pytest.raises(ValueError, match="at most 2,000 points"):
        train(np.ones((2001, 1)), np.ones(2001), form="dual")
    with pytest.raises(ValueError, match="1e120"):
        train([[1e40]], [1], kernel=Kernel("polynomial", degree=3))


def test_errors_cross_a_process_boundary():
    error = pickle.loads(pickle.dumps(InputError("Bad {name}.", name="{x}")))
    assert (str(error), error.template) == ("Bad {x}.", "Bad {name}.")


@pytest.mark.parametrize(
    "labels", [(8, 3), ("versicolor", "setosa"), (2, 1), (0, -1), (0.5, 0.25), ("是", "否")]
)
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.Categorical])
def test_any_two_labels_do_and_the_later_is_positive(labels, kind):
    positive, negative = labels
    run = train(X, kind([positive, positive, negative]))
    assert (run.w.tolist(), run.b, run.classes) == ([1, 1], -3, [negative, positive])
    assert repr(run).endswith(f"+1 is {positive!r} and -1 is {negative!r}")
    assert run.predict([[0, 0], [5, 5]]).tolist() == [negative, positive]
    assert run.score([[0, 0], [5, 5], [6, 6]], [positive] * 3) == 2 / 3
    with pytest.raises(InputError, match="not 'other'"):
        run.score([[0, 0]], ["other"])
