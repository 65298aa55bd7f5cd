import doctest
import re
import shlex
from urllib.parse import parse_qsl

import pytest
from catalogue import ROOT
from talk import Talk

from perceptron_app.activities import ALL_LENSES, LENS_KEYS
from perceptron_app.cli import main as cli
from perceptron_app.lessons import read_lesson
from perceptron_app.scene.files import read_scene
from perceptron_app.scene.links import LINK_KEYS
from perceptron_app.scene.presets import PRESETS
from perceptron_app.session.card import check_card
from perceptron_core.checking.slips import SAYINGS

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", text(page), re.DOTALL)[1]


def test_the_python_examples_give_what_they_show(capsys):
    result = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert (result.failed, result.attempted > 20) == (0, True)
    exec(block("README.md", "python"))
    assert capsys.readouterr().out.endswith("[1. 1.] -3.0 2\n")


def test_the_examples_of_checking_own_code_give_what_they_show():
    flags = doctest.NORMALIZE_WHITESPACE
    page = str(ROOT / "docs/own-code.md")
    result = doctest.testfile(page, False, encoding="utf-8", optionflags=flags)
    assert (result.failed, result.attempted > 8) == (0, True)
    assert [slip for slip in SAYINGS if f"`{slip}`" not in text(page)] == []


def test_the_command_line_example_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    _, file, training = block("docs/python.md", "console").split("$ ")
    command, shown = training.split("\n", 1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.csv").write_text(file.split("\n", 1)[1])
    cli.main(shlex.split(command)[1:])
    assert capsys.readouterr().out == shown


def test_the_example_scene_and_lesson_open(tmp_path):
    assert read_scene(block("docs/scene-format.md", "json").encode()).step == 4
    (tmp_path / "gates.toml").write_text(block("docs/teaching.md", "toml"))
    assert read_lesson(tmp_path / "gates.toml", check_card).cards[0].quoted("en")


def test_the_format_names_every_key_lens_and_preset():
    page = text("docs/scene-format.md")
    names = [*LINK_KEYS, *LENS_KEYS, *ALL_LENSES, *PRESETS]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((.*?)\)", text(page)):
        assert (page.parent / target.partition("#")[0]).exists()
    for query in re.findall(r"`\?(\w+=[^`…]+)`", text(page)):
        talk = Talk(query)
        assert (talk.notice, dict(parse_qsl(query)).keys() - LINK_KEYS - LENS_KEYS) == ("", set())
