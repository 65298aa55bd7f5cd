"""The benchmarks are too slow to run here. These keep them in step with the lab and their doc."""

from talk import Talk

from benchmarks import playback
from benchmarks.__main__ import DOC, USUAL
from benchmarks.report import put_into
from perceptron_app.lenses import LENSES


def test_playback_is_timed_in_every_picture():
    timed = set()
    for view in playback.VIEWS:
        keys = (pair for pair in view.split("&") if pair.startswith(("lens=", "picture=")))
        lens = Talk("&".join(["preset=book", *keys])).visitor.lens
        timed.add((lens.name, lens.open_picture))
    assert timed == {(name, key) for name, lens in LENSES.items() for key in lens.pictures}


def test_each_parts_figures_replace_its_last_ones_in_the_doc(tmp_path):
    doc = DOC.copy(tmp_path / "performance.md")
    for name in ["conditions", *USUAL]:
        put_into(doc, name, "stale figures")
        put_into(doc, name, f"| figures of {name} |")
    text = doc.read_text("utf-8")
    assert "stale figures" not in text
    assert text.count("| figures of ") == len(USUAL) + 1
