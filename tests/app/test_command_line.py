import json
import re
import subprocess
import sys

import pytest
from catalogue import ROOT

from perceptron_app.cli import main as cli
from perceptron_app.cli import train as train_command
from perceptron_app.scene.files import Saved, write_scene
from perceptron_app.scene.links import read_link

BOOK = "x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n"
FLOWERS = "length,width,kind\n1,1,a\n2,1,a\n4,4,b\n5,3,b\n9,9,c\n8,,c\n"


@pytest.fixture
def train(tmp_path, capsys):
    def run(content, *options):
        file = tmp_path / "data"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            code = cli.main(["train", str(file), *options])
        except SystemExit as refusal:
            code = refusal.code
        return code, *capsys.readouterr()

    return run


def test_json_has_example_2_2(train):
    code, out, err = train(BOOK, "--json", "--form", "dual")
    assert (code, err) == (0, "")
    assert json.loads(out) == {
        "rows": 3,
        "features": ["x1", "x2"],
        "classes": ["1", "-1"],
        "outcome": "converged",
        "updates": 7,
        "w": [1, 1],
        "b": -3,
        "cycle": None,
        "per_epoch": [2, 1, 1, 2, 1, 0],
        "separable": True,
        "R": pytest.approx(26**0.5),
        "gamma": pytest.approx(2**0.5 / 3),
        "bound": 117,
        "alpha": [2, 0, 5],
    }


def test_a_scene_file_brings_its_settings_and_options_override_them(train):
    file = write_scene(Saved(read_link("preset=xor&eta=0.5").scene))
    assert "period 4" in train(file)[1]
    assert json.loads(train(file, "--json", "--kernel", "rbf")[1])["outcome"] == "converged"


def test_one_class_can_stand_against_the_rest_and_missing_rows_are_counted(train):
    code, out, err = train(FLOWERS, "--json", "--classes", "A", "--features", "2,length")
    assert (code, json.loads(out)["rows"]) == (0, 5)
    assert json.loads(out)["features"] == ["width", "length"]
    assert "missing cells: 1" in err


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (FLOWERS, [], "--classes"),
        ("", [], "empty"),
        ("<!doctype html><html></html>", [], "web page"),
        (BOOK, ["--eta", "0"], "η"),
        (BOOK, ["--label", "z"], "no column “z”"),
        (BOOK, ["--start", "1,x,2"], "“x” is not a number"),
        (BOOK, ["--max-updates", "-1"], "“max_updates” must be at least 0"),
        (
            BOOK,
            ["--textbook", "hagan", "--tie", "negative"],
            "“tie=negative” contradicts “textbook=hagan”",
        ),
        (BOOK, ["--degree", "11"], "“degree” can be at most 10"),
        (BOOK, ["--sigma", "1e60"], "1e50"),
        ('{"format": 1}', [], "not a Perceptron Lab scene"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(train, content, options, cause):
    code, out, err = train(content, *options)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_long_run_shows_progress(train, monkeypatch):
    monkeypatch.setattr(train_command, "_PROGRESS_SECONDS", 0)
    file = write_scene(Saved(read_link("preset=noisy&max_updates=2500").scene))
    assert train(file)[2] == "1,000 updates so far\n2,000 updates so far\n"


def test_training_does_not_import_streamlit(tmp_path):
    (tmp_path / "book.csv").write_text(BOOK)
    command = [sys.executable, "-X", "importtime", "-m", "perceptron_app", "train", "book.csv"]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stderr
    assert b"perceptron_core" in imports
    assert b"streamlit" not in imports


def test_a_closed_pipe_is_no_error(tmp_path):
    (tmp_path / "book.csv").write_text(BOOK)
    command = [sys.executable, "-m", "perceptron_app", "train", "book.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_link_and_every_convention_are_taken(train, capsys):
    def facts(*arguments):
        assert cli.main(["train", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert facts("https://lab.example/?v=1&preset=and", "--tie", "positive")["updates"] == 11
    assert facts("preset=book", "--order", "batch")["w"] == [3, 1]
    assert facts("?preset=book", "--doubled", "--max-epochs", "1")["w"] == [4, 4]
    assert facts("preset=hagan", "--textbook", "mitchell")["w"] != facts("preset=hagan")["w"]
    assert facts("preset=book", "--start", "[[1], [1], [0]]")["updates"] == 8
    assert cli.main(["train", "https://lab.example/?local=abc"]) == 2


def test_a_test_file_keeps_the_training_classes_columns_and_scale(train, tmp_path):
    test = tmp_path / "test.csv"
    test.write_text("b,a,kind\n10,1,cat\n30,4,dog\n10,1,dog\n30,3,dog\n")
    for scale in ([], ["--standardise"]):
        _, out, _ = train(
            "a,b,kind\n3,30,dog\n4,30,dog\n1,10,cat\n", "--json", "--test", str(test), *scale
        )
        assert json.loads(out)["test_error"] == 0.25


PETS = "a,b,kind\n3,30,dog\n4,30,dog\n1,10,cat\n"


@pytest.mark.parametrize(
    ("training", "test", "options", "rows"),
    [
        (PETS, "b,a\n10,1\n30,4\n", [], [2, 3]),
        (PETS, "a,b\n1,10\n4,30\n", ["--standardise"], [2, 3]),
        (PETS, "1,10\n4,30\n", ["--label", "kind", "--classes", "cat,dog"], [1, 2]),
        (PETS, "id,a,b\n7,1,10\n8,2,\n9,4,30\n", [], [2, 4]),
        (PETS, "id,a,b\n7,1,10\n9,4,30\n", ["--label", "kind"], [2, 3]),
        (PETS, "a,b,label\n1,10,?\n4,30,?\n", [], [2, 3]),
        ("dog,3,30\ndog,4,30\ncat,1,10\n", "1,10\n4,30\n", ["--label", "1"], [1, 2]),
        ("a,kind\n3,dog\n4,dog\n1,cat\n", "a\n1\n4\n", [], [2, 3]),
    ],
)
def test_points_without_labels_are_predicted(train, tmp_path, training, test, options, rows):
    (tmp_path / "new.csv").write_text(test)
    _, out, _ = train(training, "--json", "--test", str(tmp_path / "new.csv"), *options)
    facts = json.loads(out)
    assert (facts["predictions"], facts["predicted_rows"]) == (["cat", "dog"], rows)
    assert "test_error" not in facts


@pytest.mark.parametrize(
    ("test", "code", "message"),
    [
        ("a,kind\n1,cat\n4,dog\n", 2, "new.csv: A test file needs the features a, b"),
        ("a,b\n1,10\n4,x\n5,3\n", 2, "new.csv: Row 3, column “b”"),
        ("a,b,group\n1,10,u\n4,30,v\n", 0, "“dog”, so “u” is taken for it"),
    ],
)
def test_a_test_file_that_does_not_fit_is_named(train, tmp_path, test, code, message):
    (tmp_path / "new.csv").write_text(test)
    result = train(PETS, "--test", str(tmp_path / "new.csv"))
    assert (result[0], message in result[2]) == (code, True)


def test_the_manual_names_every_option(capsys):
    with pytest.raises(SystemExit):
        cli.main(["train", "--help"])
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert options - set(re.findall(r"`(--[a-z-]+)", manual)) == {"--help"}


MIT = "x1,x2,y\n2,5,1\n3,1,-1\n9,6,1\n12,5,-1\n"


def test_averaged_weights_are_over_the_epochs_that_a_course_asks_for(train):
    found = json.loads(train(MIT, "--averaged", "--max-epochs", "100", "--json")[1])
    assert (found["w"], found["b"]) == ([-9, 18], 2)
    assert found["averaged"] == {"w": [-9.0525, 17.5825], "b": 1.9425, "mistakes": 0}
    out = train(MIT, "--averaged", "--max-epochs", "100")[1]
    assert "averaged: w = (-9.0525, 17.5825), b = 1.9425; 0 mistakes" in out


def test_the_pocket_keeps_the_best_weights_and_is_tested_on_its_own(train, tmp_path):
    # By hand: (1, 1) is right about 1 and 3. The run then moves to (−1, 0), which is worse.
    noisy = "x,y\n1,1\n2,-1\n3,1\n"
    (tmp_path / "test.csv").write_text("x,y\n5,1\n6,1\n-4,-1\n7,-1\n")
    options = "--pocket", "--max-updates", "2", "--test", str(tmp_path / "test.csv"), "--json"
    found = json.loads(train(noisy, *options)[1])
    assert (found["w"], found["b"], found["test_error"]) == ([-1], 0, 0.75)
    assert found["pocket"] == {"w": [1], "b": 1, "mistakes": 1, "test_error": 0.25}


@pytest.mark.parametrize(
    ("options", "weights", "bound"),
    [
        ("--rule margin", [2, 2, -6], 126),
        ("--rule adaline --eta 0.01", [0.199579, 0.138808, -0.335887], None),
        ("--rule logistic --eta 0.5 --max-epochs 1", [0.331143, 0.329108, -0.174962], None),
    ],
)
def test_a_relative_trains_and_claims_only_its_own_bound(train, options, weights, bound):
    found = json.loads(train(BOOK, *options.split(), "--json")[1])
    assert [*found["w"], found["b"]] == pytest.approx(weights, abs=1e-6)
    assert found["bound"] == pytest.approx(bound)
    assert train(BOOK, *options.split(), "--pocket", "--averaged")[0] == 0


def test_a_relative_starts_with_an_eta_that_works_and_a_blow_up_names_one(train):
    assert "blew up" not in train(BOOK, "--rule", "adaline")[1]
    out = train(BOOK, "--rule", "adaline", "--eta", "1")[1]
    assert ("η = 0.01 is safe" in out, "nan" in out.lower()) == (True, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--margin 2", "--margin needs --rule margin"),
        ("--rule adaline --order random", "no setting “order”"),
        ("--kernel rbf --pocket", "feature space"),
        ("--averaged --order random", "in turn|cyclic"),
    ],
)
def test_options_that_do_not_go_together_are_refused(train, options, words):
    code, out, err = train(BOOK, *options.split())
    assert (code, out) == (2, "")
    assert re.search(words, err)
