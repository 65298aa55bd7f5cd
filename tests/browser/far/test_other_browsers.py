"""A short pass in Firefox and WebKit, through Selenium. It needs a display, such as xvfb-run."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import WebDriverWait

from perceptron_app.scene.links import read_link

_OFFSET = """const [stage, x, y] = arguments;
const graph = stage.querySelector('.js-plotly-plot'), { xaxis, yaxis } = graph._fullLayout;
const { left, top } = graph.getBoundingClientRect();
return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)].map(Math.round);"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    for name in ("network.captive-portal-service.enabled", "network.connectivity-service.enabled"):
        options.set_preference(name, False)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.mark.hosts
@pytest.mark.parametrize("start", [firefox, webkit])
def test_open_add_drag_step_play_share_and_reload(start, server):
    def find(selector):
        return wait.until(lambda _: browser.find_element("css selector", selector))

    def shows(**data):
        find("[data-testid=stage]" + "".join(f"[data-{k}='{v}']" for k, v in data.items()))
        find("[data-testid=status]:empty")

    def press(name):
        path = f"//button[@aria-label='{name}' or .='{name}']"
        wait.until(lambda _: browser.find_element("xpath", path)).click()

    def drag(*spots):
        actions = ActionChains(browser)
        first, *rest = (
            browser.execute_script(_OFFSET, find("[data-testid=stage]"), *it) for it in spots
        )
        pointer = actions.w3c_actions.pointer_action.move_to_location(*first).pointer_down()
        for pixels in rest:
            pointer.move_to_location(*pixels)
        pointer.pointer_up()
        actions.perform()

    with start() as browser:
        wait = WebDriverWait(browser, 90, 0.05)
        browser.set_window_size(1366, 860)
        browser.get(f"{server.url}?preset=book")
        shows(points=3, step=7)
        find("[data-tool=positive][aria-pressed=true]")
        find("[role=tab][aria-selected=true]")
        drag((2, 3.5))
        shows(points=4)
        drag((1, 1), (0.8, 0.8), (0.5, 0.5))
        shows(points=4)
        press("First")
        press("Forward")
        shows(step=1, wrong=1)
        press("Play")
        shows(step=3)
        press("Share")
        link = find("dialog input").get_attribute("value")
        points = read_link(link.partition("?")[2]).scene.points
        assert points.X.tolist() == [[3, 3], [4, 3], [0.5, 0.5], [2, 3.5]]
        browser.refresh()
        shows(points=4)
