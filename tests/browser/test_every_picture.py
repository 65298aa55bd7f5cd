"""What must hold for every picture of every lens."""

import re

import pytest
from canvas import painted, record

from perceptron_app.scene.links import scene_query
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene

TABS = ("Steps", "Proof", "Loss", "Oscillation", "Dual", "Weights")
_SMALLEST_TYPE = """(lens) => Math.min(...[...lens.querySelectorAll("*")]
  .filter((it) => !it.children.length && it.textContent.trim() && it.checkVisibility())
  .map((it) => parseFloat(getComputedStyle(it).fontSize)))"""


def each_picture(lab):
    for tab in TABS:
        lab.tab(tab)
        for choice in lab.lens.locator("[data-picture]:visible").all():
            choice.click()
            lab.settle()
            yield tab, choice.inner_text()


def own(X, y):
    return scene_query(Scene(Points.of(X, y)))


@pytest.mark.parametrize(
    ("link", "tabs"), [("schoolyard", TABS), ("narrow&size=100&bias=0", ["Weights"])]
)
def test_no_picture_shows_anything_of_hidden_steps(visit, link, tabs):
    """Two runs that differ only after step 12 look the same there."""
    labs = [
        visit(f"preset={link}&ahead=0&step=12&max_updates={most}", before=record)
        for most in (13, 300)
    ]
    for lab in labs:  # the verdict keeps room for its last words, and the lens has the rest
        lab.page.add_style_tag(content=".pl-verdict { height: 10em }")
    for tab in tabs:
        for lab in labs:
            lab.tab(tab)
        for name in labs[0].lens.locator("[data-picture]:visible").all_text_contents():
            seen = []
            for lab in labs:
                lab.lens.get_by_role("button", name=name, exact=True).click()
                lab.settle()
                seen.append(
                    (lab.lens.inner_text(), *painted(lab.lens).marks, *painted(lab.stage).marks)
                )
            for first, second in zip(*seen, strict=True):
                assert first == second, (tab, name)


@pytest.mark.parametrize(
    "link",
    [
        "preset=xor&order=batch",
        "preset=space&kernel=rbf&size=8",
        "preset=line&bias=0&tie=negative",
        "preset=hagan&max_updates=0",
        "preset=book&rule=adaline&eta=5",
        pytest.param(own([[0, 0]], [1]), id="the origin alone"),
        pytest.param(own([[1e30, 1e-30], [-1e30, 0], [0, 1e30]], [1, -1, 1]), id="vast"),
    ],
)
def test_odd_scenes_are_drawn_at_both_ends_without_nonsense(visit, link):
    lab = visit(link, before=record)
    for where in each_picture(lab):
        for end in ("Home", "End"):
            lab.page.keyboard.press(end)
            text = " ".join([lab.lens.inner_text(), *painted(lab.lens).words])
            assert not re.search("NaN|undefined|Infinity|null", text), where


def test_no_type_is_smaller_in_presenter_mode(visit):
    sizes = []
    for present in (0, 1):
        lab = visit(f"preset=book&present={present}", viewport={"width": 1024, "height": 768})
        sizes.append({where: lab.lens.evaluate(_SMALLEST_TYPE) for where in each_picture(lab)})
    assert [where for where, size in sizes[0].items() if sizes[1][where] < size] == []
