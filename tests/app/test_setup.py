"""What comes before the lab itself: its .venv, its version, its site, and the oldest browser."""

import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import pytest
from catalogue import ROOT

from perceptron_app.cli.main import main
from perceptron_app.player.assets import PLAYER_SCRIPT, scripts


@pytest.mark.parametrize("is_older", [False, True])
def test_run_py_clears_a_venv_only_if_an_older_python_made_it(tmp_path, monkeypatch, is_older):
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    if is_older:
        (tmp_path / ".venv" / "pyvenv.cfg").write_text("home = /usr/bin\nversion = 3.11.2\n")
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    runpy.run_path(str(tmp_path / "run.py"))["main"]([])
    assert ("--clear" in commands[0]) == is_older


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"perceptron-lab {project['version']}\n"


@pytest.mark.parametrize("target", [".", "course.zip", "text.ZIP"])
def test_a_site_never_replaces_somebody_elses_file(tmp_path, capsys, target):
    (tmp_path / "index.html").write_text("my course")
    (tmp_path / "text.ZIP").write_text("my notes")
    with ZipFile(tmp_path / "course.zip", "w") as zipped:
        zipped.writestr("index.html", "my course")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["site", str(tmp_path / target)]) == 2
    assert "not the lab's" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_player_sets_no_aria_property_since_firefox_115_ignores_them():
    assert not re.findall(r"\.(?:aria[A-Z]\w+|role) = ", scripts()[PLAYER_SCRIPT].decode())
