import io
import json

import numpy as np
import pytest
from catalogue import ROOT
from PIL import Image
from playwright.sync_api import expect

from perceptron_app.scene.files import Saved, write_scene
from perceptron_app.scene.links import read_link

NAMES = ["<b>x</b>", "$a_b$", "</script>", "**x**"]
MARKUP = b"<b>x</b>,$a_b$,=1+1\n3,3,</script>\n4,3,</script>\n1,1,**x**\n"


@pytest.mark.hosts
def test_an_upload_is_previewed_and_can_be_read_another_way(visit):
    lab = visit()
    text = "id;Höhe;Breite;Art\n1;1,5;2;Eiche\n2;2,5;;Eiche\n3;4;1;Buche\n4;5;0,5;buche \n"
    lab.upload(text.encode("utf-16"))
    dialog = lab.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Rows left out for missing cells: 1.")
    lab.choose("Class +1", "Buche")
    expect(dialog).to_contain_text("2 in class +1")
    lab.press("Use this data")
    expect(lab.stage.locator(".xtitle")).to_have_text("Höhe")
    expect(lab.page.locator(".pl-legend")).to_contain_text("+1: Buche")
    assert lab.rows() == [[1.5, 2, -1], [4, 1, 1], [5, 0.5, 1]]


def test_a_file_with_no_header_gets_the_formulas_names_and_says_what_it_left(visit):
    lab = visit()
    lab.upload(b"a 1 5\nb 2 6\nc 3 8\na 0 4\nb 3 6\nc 4 9\n")
    expect(lab.page.get_by_role("dialog")).to_contain_text("other classes left out: 2.")
    lab.press("Use this data")
    lab.shows(points=4)
    expect(lab.stage.locator(".xtitle, .ytitle")).to_have_text(["x₁", "x₂"])


def test_pasted_cells_are_read(visit):
    lab = visit()
    lab.press("Use your own data…")
    lab.page.locator("textarea").fill("0\t0\t0\n2\t2\t1\n")
    lab.press("Use this data")
    lab.shows(points=2)
    assert lab.rows() == [[0, 0, -1], [2, 2, 1]]


def test_an_unusable_file_is_named_and_leaves_the_scene(visit):
    lab = visit("preset=xor")
    lab.upload(b"a,b,label\n1,2,1\n3,oops,0\n4,5,0\n")
    expect(lab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("oops")
    assert lab.scene().source.preset == "xor"
    lab.type("First row", "4")
    expect(lab.dialog).to_contain_text("1 point, in class −1.")


def test_the_importer_marks_what_it_uses_and_each_part_can_be_changed(visit):
    lab = visit()
    lab.upload((ROOT / "tests/app/misreads/cover_sheet.xlsx").read_bytes(), "a.xlsx")
    expect(lab.dialog.get_by_role("combobox", name="Sheet")).to_have_value("Data")
    lab.upload((ROOT / "tests/app/misreads/gates.txt").read_bytes())
    expect(lab.dialog).to_contain_text("Please check the guess")
    lab.choose("Label column", "and")
    expect(lab.dialog.locator(".pl-header .pl-label")).to_have_text("and")
    expect(lab.dialog.locator(".pl-header .pl-feature")).to_have_text(["x1", "x2"])
    lab.dialog.get_by_role("checkbox", name="x2").uncheck()
    expect(lab.dialog.locator(".pl-header .pl-feature")).to_have_text(["x1"])
    lab.press("Use this data")
    lab.shows(points=4)
    assert lab.rows() == [[0, -1], [0, -1], [1, -1], [1, 1]]


@pytest.mark.hosts
def test_the_link_and_a_reload_bring_back_points_settings_lens_and_step(visit):
    lab = visit("eta=0.5&preset=book")
    lab.click(2, 3.5)
    lab.tab("Loss")
    lab.page.get_by_role("slider", name="Step").fill("3")
    lab.page.wait_for_url("**step=3*")
    scene = lab.scene()
    lab.press("Share")
    expect(lab.page.get_by_alt_text("QR code of the link")).to_be_visible()
    link = lab.page.get_by_label("Link", exact=True).input_value()
    for again in (visit(url=link), lab.reload()):
        again.shows(points=4, step=3)
        expect(again.lens).to_have_attribute("data-lens", "loss")
        assert again.scene() == scene


@pytest.mark.parametrize(
    ("query", "cause"), [("v=1&points=eJyrVk", "cut short"), ("v=2&preset=xor", "newer")]
)
@pytest.mark.hosts
def test_a_bad_link_is_explained_and_stays_in_the_address_bar(visit, query, cause):
    lab = visit(query)
    expect(lab.notice).to_contain_text(cause)
    assert lab.page.evaluate("location.search") == f"?{query}"


@pytest.mark.hosts
def test_a_scene_too_big_for_a_link_survives_a_reload_and_travels_as_a_file(visit):
    lab = visit()
    X = np.random.default_rng(0).normal(size=(6_000, 2))
    lab.upload("".join(f"{a},{b},{int(a > 0)}\n" for a, b in X).encode())
    lab.press("Use this data")
    lab.shows(points=6_000)
    # The reload comes before the browser has stored the edit.
    lab.settle().page.evaluate("void (indexedDB.open = () => ({}))")
    lab.click(0.5, 2.5)
    lab.shows(points=6_001)
    lab.reload().shows(points=6_001)
    saved = lab.download("Scene file (JSON)")
    expect(lab.page.locator("dialog")).to_contain_text("too big for a link")
    assert json.loads(saved)["points"] == [*X.tolist(), [0.5, 2.5]]
    other = visit(url=lab.page.url, fresh=True)
    expect(other.notice).to_contain_text("Ask for the scene file")
    other.upload(saved, "scene.json")
    other.shows(points=6_001, updates=lab.number("updates"))


def test_a_visit_is_carried_by_links_scene_files_pictures_and_the_offline_player(visit, tmp_path):
    lab = visit("preset=book&visits=1&step=0")
    pictures = set()
    for _ in range(2):  # an update, and then a point that needs none
        lab.press("Forward")
        lab.shows(step=1)
        pictures.add(lab.download("Picture (PNG)"))
        lab.press("Close")
    assert len(pictures) == 2
    lab.press("Share")
    link = lab.page.get_by_label("Link", exact=True).input_value()
    (tmp_path / "run.html").write_bytes(lab.download("Offline player (HTML)"))
    from_file = visit("preset=xor")
    from_file.upload(lab.download("Scene file (JSON)"), "scene.json")
    from_file.shows(points=3)
    for again in (visit(url=link), visit(url=(tmp_path / "run.html").as_uri()), from_file):
        expect(again.page.get_by_label("Stop at every point")).to_be_checked()
        expect(again.page.get_by_role("slider", name="Step")).to_have_value("2")


@pytest.mark.streamlit
def test_a_scene_file_that_changes_the_textbook_stays_at_its_step(visit):
    """The sidebar's old widgets once reported their values late, as if they had been chosen."""
    lab = visit()
    for book in ("hagan", "mitchell", "negnevitsky", "hagan"):
        scene = read_link(f"preset=book&textbook={book}").scene
        lab.upload(write_scene(Saved(scene, step=1)), "scene.json")
        lab.page.wait_for_url(f"**textbook={book}*")
        assert lab.scene().settings == scene.settings
        lab.shows(step=1)


def test_pictures_show_the_run(visit):
    lab = visit("preset=book&step=5")
    picture = Image.open(io.BytesIO(lab.download("Picture (PNG)")))
    assert picture.format == "PNG"
    assert picture.width > 1000
    assert "3x₁ + 3x₂ − 1 = 0" in lab.download("Picture (SVG)").decode()


@pytest.mark.streamlit
def test_the_animation_has_a_frame_for_each_step(visit):
    assert Image.open(io.BytesIO(visit().download("Animation (GIF)"))).n_frames == 8


def test_the_exported_page_replays_from_disk_with_no_network(visit, tmp_path):
    file = tmp_path / "run.html"
    file.write_bytes(visit("preset=book&step=2").download("Offline player (HTML)"))
    replay = visit(url=file.as_uri(), offline=True)
    replay.shows(step=2, updates=7)
    for name in ("Proof", "Loss", "Oscillation", "Weights", "Points", "Dual"):
        replay.tab(name)
        expect(replay.lens).to_have_attribute("data-lens", name.lower())
    replay.press("Last")
    expect(replay.lens.locator(".pl-current")).to_contain_text("(2, 0, 5)")


def test_names_stay_plain_text_in_the_page_plots_and_exports(visit, tmp_path):
    lab = visit("preset=book&lens=points")
    lab.upload(MARKUP)
    for name in [*NAMES, "=1+1"]:
        expect(lab.page.get_by_role("dialog")).to_contain_text(name)
    lab.press("Use this data")
    expect(lab.stage).to_contain_text(NAMES[0])
    file = tmp_path / "run.html"
    file.write_bytes(lab.download("Offline player (HTML)"))
    for shown in (lab, visit(url=file.as_uri())):
        expect(shown.stage.locator(".xtitle, .ytitle")).to_have_text(NAMES[:2])
        expect(shown.lens).to_contain_text("<b>x</b>$a_b$")
        expect(shown.page.locator(".pl-legend")).to_contain_text("+1: </script>−1: **x**")
    drawing = lab.page.evaluate(
        "(svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').firstChild.textContent",
        lab.download("Picture (SVG)").decode(),
    )
    assert [name for name in NAMES if name not in drawing] == []


@pytest.mark.streamlit
def test_a_scene_file_beyond_streamlits_usual_message_size_opens(visit):
    lab = visit()
    lab.upload(visit("preset=and").download("Scene file (JSON)") + b" " * 30_000_000, "scene.json")
    lab.shows(points=4, updates=18)
