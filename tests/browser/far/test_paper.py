"""What leaves the screen: the LaTeX tables compile, and the QR code scans."""

import io
import re
import subprocess

import numpy as np
import pytest
import zxingcpp
from PIL import Image

from perceptron_app.exports.step_table import StepTable
from perceptron_app.results.result import result_of
from perceptron_app.scene.links import read_link, scene_query
from perceptron_app.scene.points import Points
from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator

AWKWARD = ("a_b & 50% #1", r"\end{document} $x^2$ ~{", "<é> | “ü”\n[1]", "Δω₁ ≥ 5 μm² − 3 °C\x07")
CHINESE = ("密度", "含糖率（%）", "长_宽 & 高", "σ₂，“是”")


def named(names):
    X = [[1e-7, 2, -3, 1e22], [0.5, -1, 0, -1e22], [2, 2, 2, 2]]
    return Scene(Points.of(X, [1, -1, 1], names, names[:2])).with_settings(max_updates=9)


def tables(language, names):
    links = [
        *(f"preset=and&textbook={name}" for name in TEXTBOOKS),
        *("preset=duda", "preset=xor&kernel=polynomial", "preset=iris", "preset=empty"),
    ]
    scenes = [*(read_link(link).scene for link in links), named(names)]
    scenes.append(named(names).with_settings(order="batch"))
    return "\n".join(
        StepTable(
            result_of(scene.with_settings(max_epochs=9)), Translator(language), visits
        ).latex()
        for scene in scenes
        for visits in (False, True)
    )


@pytest.mark.parametrize(
    ("language", "names", "engine"),
    [
        ("en", AWKWARD, "pdflatex"),
        ("en", AWKWARD, "xelatex"),
        ("en", CHINESE, "xelatex"),
        ("zh", AWKWARD, "xelatex"),
        ("zh", CHINESE, "xelatex"),
    ],
)
def test_the_tables_compile_with_the_packages_that_they_name(tmp_path, language, names, engine):
    body = tables(language, names)
    preamble = dict.fromkeys(re.findall(r"^% (\\usepackage\{\w+\})", body, re.MULTILINE))
    source = [r"\documentclass{article}", *preamble, r"\begin{document}", body]
    source += [r"\typeout{The last line was reached}", r"\end{document}"]
    (tmp_path / "steps.tex").write_text("\n".join(source), encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-no-shell-escape", "steps.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / "steps.log").read_text(encoding="utf-8", errors="replace")
    assert set(re.findall(r"^(?:! |Missing character).*", log, re.MULTILINE)) == set()
    assert (done.returncode, "The last line was reached" in log) == (0, True)


def own_points(count):
    X = np.random.default_rng(0).normal(size=(count, 2)).round(2)
    return scene_query(Scene(Points.of(X, np.sign(X[:, 0] + 0.001), CHINESE[:2])))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("query", ["preset=book", own_points(150)], ids=["short", "long"])
def test_the_qr_code_on_the_screen_scans_as_the_link(visit, query, scheme):
    lab = visit(query, color_scheme=scheme)
    lab.press("Share")
    lab.dialog.get_by_role("img", name="QR code of the link").evaluate("(code) => code.decode()")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(lab.page.screenshot())))
    assert code.text == lab.dialog.get_by_role("textbox").input_value()
    assert read_link(code.text.partition("?")[2]).scene == read_link(query).scene
