"""What comes before the lab itself: its version, and where a site may be written."""

import tomllib
from zipfile import ZipFile

import pytest
from catalogue import ROOT

from perceptron_app.cli.main import main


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
