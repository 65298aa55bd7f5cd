"""The static site's Python runtime, as far as it can be tested without downloading it."""

import importlib
import subprocess
import sys

import pytest

from perceptron_app.hosts.site import downloads, lazy, runtime
from perceptron_core import InputError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PERCEPTRON_LAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def write(text):
    return lambda folder: (folder / "file").write_text(text)


def cached_text(key, fill):
    return (downloads.cached("thing", key, fill) / "file").read_text()


def test_the_cache_fills_once_for_each_key():
    assert cached_text(b"a", write("first")) == "first"
    assert cached_text(b"a", write("second")) == "first"
    assert cached_text(b"b", write("third")) == "third"


def test_an_interrupted_download_leaves_nothing_behind(cache):
    def interrupted(folder):
        write("half")(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_text(b"a", interrupted)
    assert not list(cache.iterdir())
    assert cached_text(b"a", write("whole")) == "whole"


def test_a_build_that_is_overtaken_uses_the_winners_folder():
    def overtaken(folder):
        write("loser")(folder)
        cached_text(b"a", write("winner"))

    assert cached_text(b"a", overtaken) == "winner"


def test_an_unwritable_cache_says_how_to_move_it(cache):
    cache.write_text("a file is in the way")
    with pytest.raises(InputError, match=r"Cannot write to the cache.*PERCEPTRON_LAB_CACHE"):
        runtime.build("entry", {}, print)


def test_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"needs npm.*Install Node\.js"):
        runtime.build("entry", {}, print)


def test_missing_pip_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(InputError, match=r"needs pip.*ensurepip"):
        downloads.wheels(["segno==1.6.6"], print)


def test_a_failed_download_quotes_the_tool(monkeypatch):
    def offline(command, **_):
        raise subprocess.CalledProcessError(1, command, stderr="noise\n" * 50 + "no {route}\n")

    monkeypatch.setattr(subprocess, "run", offline)
    monkeypatch.setattr(downloads, "find_spec", lambda name: name)
    with pytest.raises(InputError, match=r"pip could not download segno.*network") as caught:
        downloads.wheels(["segno==1.6.6"], print)
    assert str(caught.value).endswith("no {route}")
    assert len(str(caught.value).splitlines()) < 10


def test_the_site_gets_code_and_data_but_no_other_host():
    files = runtime.app_files()
    assert {
        "perceptron_core/primal.py",
        "perceptron_app/hosts/site/lazy.py",
        "perceptron_app/lessons/02-model.toml",
        "perceptron_app/text/locales/zh.json",
    } <= set(files)
    assert not [path for path in files if "/streamlit/" in path or "/cli/" in path]
    assert not [path for path in files if path.endswith((".pyc", ".js", ".css"))]


def test_modules_are_named_in_full_and_without_their_metadata():
    paths = ["a/__init__.py", "a/b/c.py", "d.py", "e.cpython-314.so", "a-1.0.dist-info/METADATA"]
    assert runtime.modules_in(dict.fromkeys(paths, b"")) == ["a", "a.b.c", "d", "e"]


def test_a_lazy_archive_comes_at_the_first_import_and_again_after_a_failure(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    asked = []

    def unpack(archive):
        asked.append(archive)
        if len(asked) == 1:
            raise OSError("offline")
        for name in ("late_one", "late_two"):
            (tmp_path / f"{name}.py").write_text("")

    lazy.install({"late_one": "late.bin", "late_two": "late.bin"}, unpack)
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("late_other")
    with pytest.raises(lazy.DownloadError, match="late_one: offline"):
        importlib.import_module("late_one")
    for name in ("late_one", "late_two"):
        importlib.import_module(name)
        del sys.modules[name]
    assert asked == ["late.bin", "late.bin"]
