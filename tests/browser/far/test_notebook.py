"""The example notebook's opening and a second lab in a real JupyterLab, and a lab in marimo."""

import json
import sys

from catalogue import ROOT
from driver import Visitor
from playwright.sync_api import expect

from benchmarks.harness import Server, jupyter_server

SECOND = "other = show([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], eta=0.5)"
REPORT = "print('now', lab.X[-1].tolist(), lab.y.tolist(), lab.run.updates, len(other.X))"
MARIMO_NOTEBOOK = """import marimo
app = marimo.App(width="full")

@app.cell
def _():
    from perceptron_app import show
    show([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
"""


def cell(source):
    return {
        "cell_type": "code",
        "source": source,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
        "id": str(len(source)),
    }


def test_points_clicked_in_a_notebook_come_back_and_two_labs_keep_apart(browser, tmp_path):
    notebook = json.loads((ROOT / "docs/example.ipynb").read_text(encoding="utf-8"))
    opening = [each for each in notebook["cells"] if each["cell_type"] == "code"][:2]
    notebook["cells"] = [*opening, cell(SECOND), cell(REPORT)]
    (tmp_path / "example.ipynb").write_text(json.dumps(notebook))
    with jupyter_server(tmp_path) as server:
        page = browser.new_page(viewport={"width": 1366, "height": 2600}, reduced_motion="reduce")
        lab = Visitor(page)
        page.goto(f"{server.url}doc/tree/example.ipynb?token=test")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=90_000,
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.get_by_text("now [")).to_be_visible()
        expect(page.locator(".jp-OutputArea table").first).to_contain_text("(3, 3)")
        first, second = page.locator(".pl-holder").all()
        lab.stage = first.get_by_test_id("stage")
        lab.shows(points=3, updates=7)
        expect(second.get_by_test_id("verdict")).to_contain_text("Not separable")
        lab.click(2, 3.5)
        lab.shows(points=4)
        page.keyboard.press("Home")
        lab.shows(step=0)
        second.get_by_role("button", name="Open the sidebar").click()
        second.get_by_text("中文").click()
        expect(second.get_by_role("button", name="播放")).to_be_visible()
        first.get_by_role("button", name="Forward").click()
        expect(first.get_by_test_id("working")).to_contain_text("Update 1 uses")
        expect(second.get_by_test_id("stage")).to_have_attribute("data-step", "3")
        page.screenshot(path=tmp_path / "notebook.png")
        page.evaluate("""() => {
          jupyterapp.shell.currentWidget.content.activeCellIndex = 99;
          return jupyterapp.commands.execute('notebook:run-cell');
        }""")
        expect(page.locator(".jp-OutputArea").last).to_have_text(
            f"now [2.0, 3.5] [1, 1, -1, 1] {lab.number('updates')} 4", use_inner_text=True
        )
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        assert "image/svg+xml" in (tmp_path / "example.ipynb").read_text("utf-8")

        # In base64 this is more than the 10 MiB that Jupyter lets one message have.
        rows = (f"{n},{'a' * 300}{n % 2}\n" for n in range(30_000))
        first.get_by_role("button", name="Open the sidebar").click()
        first.get_by_role("button", name="Use your own data…").click()
        lab.upload("".join(["x,label\n", *rows]).encode())
        expect(lab.dialog).to_contain_text("30,000 points")
        page.close()


def test_in_marimos_shadow_root_the_lab_is_styled_and_takes_clicks_and_keys(browser, tmp_path):
    (tmp_path / "lab.py").write_text(MARIMO_NOTEBOOK)
    command = [sys.executable, "-m", "marimo", "run", "lab.py", "--headless", "--port"]
    with Server(command, cwd=tmp_path, health="health", MARIMO_SKIP_UPDATE_CHECK="1") as server:
        page = browser.new_page(viewport={"width": 1366, "height": 900}, reduced_motion="reduce")
        page.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
        lab = Visitor(page)
        page.goto(server.url)
        lab.shows(points=3, updates=7)
        page.screenshot(path=tmp_path / "marimo.png")
        stage, layers = lab.stage.bounding_box(), lab.stage.locator(".main-svg").all()
        assert len({layer.bounding_box()["y"] for layer in layers}) == 1  # by Plotly's own styles
        assert lab.lens.bounding_box()["x"] >= stage["x"] + stage["width"]
        lab.click(2, 3.5)
        lab.shows(points=4)
        page.keyboard.press("Home")
        lab.shows(step=0)
        page.close()
