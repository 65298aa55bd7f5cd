"""The lines of arithmetic as the player fills them in: true, and in one textbook's symbols."""

import re

import numpy as np
import pytest
from in_player import evaluate, page_of

from perceptron_app.scene.textbooks import TEXTBOOKS

BOOKS = [name for name in TEXTBOOKS if name != "custom"]
LINES = """steps.slice(1).flatMap((k) => [
  ...arithmetic(model, k),
  model.weights(0).some(Boolean) ? "" : testLine(model, data, k),  // the dual form starts from 0
  growthLine(model, data, k),
  ...rebuiltLines(model, data, k),
].map(lineText))"""


def lines_of(*links):
    return evaluate(LINES, [page_of(f"{link}&lens=dual&picture=alpha") for link in links])


def value_of(text):
    """A side of an equation that has only numbers, or None."""
    text = text.replace("−", "-").replace("×", "*")
    if not re.fullmatch(r"[-+*(), .\d]+", text):
        return None
    return eval(re.sub(r"\(([^()]*,[^()]*)\)", r"np.array([\1])", text), {"np": np})


@pytest.mark.parametrize(
    "settings", ["eta=1", "eta=0.1", "eta=0.5&order=batch", "eta=2&start=1,-2,0.5", "bias=0"]
)
def test_every_line_of_every_book_adds_up(settings):
    links = [f"preset=book&max_updates=9&{settings}&textbook={book}" for book in BOOKS]
    links.append(f"preset=book&max_updates=9&{settings}&doubled=1")
    checked = 0
    for lines in lines_of(*links):
        for line in lines:
            sides = [value_of(side) for side in re.split("[≤>⇒]", line)[0].split(" = ")]
            sides = [side for side in sides if side is not None]
            if ": " in line or len(sides) < 2:
                continue
            checked += 1
            assert np.array(sides) == pytest.approx(np.array([sides[-1]] * len(sides))), line
    assert checked > 15 * len(links)


@pytest.mark.parametrize(
    ("link", "wanted"),
    [
        (
            "preset=book",
            [
                "Update 2 uses point 3: x = (1, 1), y = −1",
                "y(w·x + b) = −1×(3×1 + 3×1 + 1) = −7 ≤ 0",
                "w ← w + ηyx = (3, 3) + 1×(−1)×(1, 1) = (2, 2)",
                "b ← b + ηy = 1 + 1×(−1) = 0",
                "y₃(Σ αⱼyⱼGⱼ₃ + b) = −1×(1×6 + 1) = −7 ≤ 0",
                "w = Σ αⱼyⱼxⱼ = 2×(3, 3) − 5×(1, 1) = (1, 1)",
            ],
        ),
        (
            "preset=book&order=batch",
            [
                "Update 1 uses every mistake: 1, 2, 3",
                "Σyx = (3, 3) + (4, 3) − (1, 1) = (6, 5)",
                "w ← w + ηΣyx = (0, 0) + 1×(6, 5) = (6, 5)",
            ],
        ),
        (
            "preset=hagan",
            [
                "w·p + b = 0×2 + 0×2 + 0 = 0 ⇒ a = 1",
                "w ← w + (t − a)p = (0, 0) + (0 − 1)×(2, 2) = (−2, −2)",
                "w = Σ αⱼ(2tⱼ − 1)pⱼ = −1×(2, 2) = (−2, −2)",
            ],
        ),
        ("preset=book&textbook=mitchell", ["α₃ ← α₃ + 2η = 0 + 2 = 2"]),
        (
            "preset=book&textbook=negnevitsky",
            ["λ₃ ← λ₃ + α = 0 + 1 = 1", "θ ← θ − α(Yd − Y) = 0 − 1×(0 − 1) = 1"],
        ),
    ],
)
def test_a_books_lines_read_as_it_writes_them(link, wanted):
    (lines,) = lines_of(link)
    assert [line for line in wanted if line not in lines] == []


def formulas_in(value):
    if isinstance(value, dict):
        return [text for key, it in value.items() if key != "caveat" for text in formulas_in(it)]
    if isinstance(value, list | tuple):
        return [text for it in value for text in formulas_in(it)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_no_picture_of_hagans_has_another_books_letters(kernel):
    links = ["lens=dual", "lens=dual&picture=lift"]
    links += [f"lens=proof&picture={it}" for it in ("chain", "margin", "derivation")]
    pages = [page_of(f"preset=hagan&kernel={kernel}&{link}") for link in links]
    asked = "[data, model.notation.lines, model.notation.score, model.points.axes]"
    texts = [re.sub(r"\{\w+\}", "", text) for text in formulas_in(evaluate(asked, pages))]
    assert {"p₁", "p₂"} <= set(texts)
    assert [text for text in texts if re.search("(?<![a-z])[xy](?![a-z])|η|±", text)] == []
