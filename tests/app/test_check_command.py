"""`perceptron-lab check`, on a folder of hand-ins as a class would send them."""

import csv
import subprocess
import sys

import pytest
from students import B_STEP, LOOP, changed, only_returning

from perceptron_app.cli import isolated_check
from perceptron_app.cli import main as cli

OTHER = "\ndef accuracy(X, y):\n    return 1\n"
HAND_INS = {
    "right.py": (LOOP, "yes", "η = 0.5; starts at zero; takes the points in turn"),
    "returns.py": (only_returning(LOOP), "yes", "η = 0.5"),
    "张三/作业.py": ("# 感知机\n" + LOOP, "yes", "Passed."),
    "loads_data.py": ("data = open('iris.csv')\n" + LOOP + "fit(data)", "yes", "Passed."),
    "prints_and_asks.py": (LOOP + "print('a,b\\n' * 9999)\ninput()", "yes", "Passed."),
    "saves.py": (LOOP + "open('weights.txt', 'w').close()", "yes", "Passed."),
    "random.py": ("import random\nrandom.seed(1)\n" + LOOP, "yes", "Passed."),
    "imports_its_own.py": (
        "from parts.rate import ETA\n" + changed({"0.5": "ETA"}),
        "yes",
        "η = 2",
    ),
    "parts/rate.py": ("ETA = 2", "no", "no function that takes"),
    "no_b.py": (changed({B_STEP: "pass"}), "no", "b not updated|1|"),
    "endless.py": (changed({"b = 0": "while True: pass"}), "no", "endless loop"),
    "raises.py": (changed({"b = 0": "b = 1 / 0"}), "no", "on line 5: b = 1 / 0"),
    "python2.py": ("print 'hello'\n" + LOOP, "no", "SyntaxError"),
    "exits.py": ("import os\nos._exit(0)", "no", "ended its own process"),
    "two.py": (only_returning(LOOP).replace("perceptron", "fit") + OTHER, "no", "fit, accuracy"),
    "=1+1.py": ("", "no", "no function that takes"),
}
if sys.platform == "linux":
    HAND_INS["greedy.py"] = changed({"b = 0": "b = np.ones(10**9)"}), "no", "MemoryError"


def check(folder, *options):
    command = [sys.executable, "-m", "perceptron_app", "check", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_each_file_gets_its_own_row_whatever_the_others_do(tmp_path):
    for name, (source, _, _) in {**HAND_INS, ".venv/x.py": ("", "", "")}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
    before = set(tmp_path.rglob("*"))
    (tmp_path / "elsewhere").mkdir()
    done = check(tmp_path / "elsewhere", "..", "--out", "marks.csv")
    assert (done.returncode, done.stdout) == (0, "")
    assert "your own rights" in done.stderr
    assert done.stderr.endswith(f"{len(HAND_INS)}/{len(HAND_INS)}\n8 of {len(HAND_INS)} passed.\n")
    with (tmp_path / "elsewhere/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"][3:].replace("\\", "/"): row for row in csv.DictReader(file)}
    assert rows.keys() == HAND_INS.keys()
    for name, (_, passed, words) in HAND_INS.items():
        assert rows[name]["passed"] == passed, rows[name]
        assert words in "|".join(rows[name].values())
    assert {path.name for path in set(tmp_path.rglob("*")) - before} == {"elsewhere", "marks.csv"}


def test_a_function_can_be_named_and_no_cell_starts_a_formula(tmp_path):
    (tmp_path / "=1+1.py").write_text(HAND_INS["two.py"][0])
    [row] = csv.DictReader(check(tmp_path, "=1+1.py", "--function", "fit").stdout.splitlines())
    assert (row["passed"], row["file"].startswith("=")) == ("yes", False)


def test_a_file_that_waits_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(isolated_check, "SECONDS", 0.2)
    file = tmp_path / "sleeps.py"
    file.write_text("import time\ntime.sleep(600)")
    assert "ran for over" in isolated_check.Checker([file], None).check(file).problem


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "missing"], "no file or folder"),
        (["check", "empty"], "no .py files"),
        (["check", "a.py", "--out", "a.py"], "Name a .csv file"),
        (["--learner", "missing.py:fit"], "Cannot read missing.py"),
    ],
)
def test_a_bad_path_is_named(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.py").write_text(LOOP)
    assert cli.main(arguments) == 2
    assert words in capsys.readouterr().err
    assert (tmp_path / "a.py").read_text() == LOOP
