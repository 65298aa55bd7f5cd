"""Uses the page as a visitor would, and reads back what it shows."""

import re
import time
from contextlib import contextmanager, nullcontext
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from perceptron_app.scene.links import read_link

# Plotly's own axes, so that the player's conversion is checked against something else.
_PIXELS = """(stage, [x, y]) => {
  const graph = stage.querySelector('.js-plotly-plot'), { xaxis, yaxis } = graph._fullLayout;
  const { left, top } = graph.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}"""
_SHADE = """(stage, [x, y]) => {
  const canvas = stage.querySelector('.js-plotly-plot').previousElementSibling;
  const { left, top } = canvas.getBoundingClientRect();
  const at = [x - left, y - top].map((value) => Math.floor(value * devicePixelRatio));
  const copy = new OffscreenCanvas(1, 1).getContext('2d');
  if (!canvas.hidden) copy.drawImage(canvas, ...at, 1, 1, 0, 0, 1, 1);
  for (const path of stage.querySelectorAll('.scatterlayer :is(.js-fill, .js-line)')) {
    const spot = new DOMPoint(x, y).matrixTransform(path.getScreenCTM().inverse());
    const filled = path.matches('.js-fill');
    copy.fillStyle = path.style[filled ? 'fill' : 'stroke'];
    copy.globalAlpha = filled ? path.style.fillOpacity : 1;
    if (!filled && !parseFloat(path.style.strokeWidth)) continue;
    if (filled ? path.isPointInFill(spot) : path.isPointInStroke(spot)) copy.fillRect(0, 0, 1, 1);
  }
  return [...copy.getImageData(0, 0, 1, 1).data];
}"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.faults = []
        self.sent = []
        self.runs = 0
        self.stage, self.verdict, self.lens, self.working, self.values, self.notice, self.status = (
            map(
                page.get_by_test_id,
                ("stage", "verdict", "lens", "working", "values", "notice", "status"),
            )
        )
        self.working = self.working.filter(visible=True)
        self.sidebar = page.locator("[data-testid=stSidebar], [data-testid=sidebar]")
        self.card, self.dialog = page.get_by_test_id("card"), page.locator("dialog")
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._logged)
        page.on("request", self._requested)
        page.on("websocket", self._connected)

    def _logged(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _requested(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "file") and address.hostname != "127.0.0.1":
            self.faults.append(f"outside request: {request.url}")

    def _connected(self, socket):
        self._requested(socket)
        socket.on("framesent", lambda frame: self.sent.append(frame))
        if "_stcore" in socket.url:
            socket.on("framereceived", self._received)

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        self.runs += message.HasField("script_finished") and not cut_short

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        expect(self.stage).to_have_attribute("data-step", re.compile(r"\d"))
        return self.settle()

    def settle(self):
        """Waits until Python has answered everything."""
        expect(self.status).to_have_text("")
        expect(self.page.locator("[data-test-script-state=running]")).to_have_count(0)
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return self

    def shows(self, **data):
        for name, value in data.items():
            expect(self.stage).to_have_attribute(f"data-{name}", str(value))

    def number(self, name):
        return int(self.stage.get_attribute(f"data-{name}"))

    def pixels(self, x, y):
        return self.stage.evaluate(_PIXELS, [x, y])

    def ranges(self):
        return self.stage.evaluate(
            "(stage) => ['xaxis', 'yaxis'].map("
            "(axis) => stage.querySelector('.js-plotly-plot')._fullLayout[axis].range)"
        )

    def shade(self, x, y):
        """+1 where the stage is tinted blue, −1 where orange, 0 where bare, None under a mark."""
        red, _, blue, opacity = self.stage.evaluate(_SHADE, self.pixels(x, y))
        return None if opacity > 32 else int(np.sign(blue - red))

    def click(self, x, y, **options):
        self.page.mouse.click(*self.pixels(x, y), **options)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.pixels(*start))
        mouse.down()
        mouse.move(*self.pixels(*end), steps=6)
        mouse.up()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.settle()

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label).first
        if menu.evaluate("(menu) => menu.tagName") == "SELECT":
            menu.select_option(label=option)
        elif menu.input_value() != option:
            with self.rerun():
                menu.click()
                self.page.get_by_role("option", name=option, exact=True).click()

    def chosen(self, label):
        menu = self.settle().page.get_by_role("combobox", name=label)
        return menu.evaluate("(menu) => menu.selectedOptions?.[0].text ?? menu.value")

    def tick(self, text):
        with self.rerun():
            self.page.get_by_text(text, exact=True).click()

    @contextmanager
    def rerun(self):
        """Waits for the answer to one of Streamlit's widgets, of which the player knows nothing."""
        before, deadline = self.runs, time.monotonic() + 30
        yield
        while before and self.runs == before:
            assert time.monotonic() < deadline, "Streamlit did not run the page again"
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settle()

    def forgive(self, pattern):
        self.faults[:] = [fault for fault in self.faults if not re.search(pattern, fault)]

    def type(self, label, text):
        field = self.page.get_by_label(label, exact=True).filter(visible=True)
        widget = field.evaluate("(field) => !field.closest('.pl-holder')")
        with self.rerun() if widget and field.input_value() != text else nullcontext():
            field.fill(text)
            field.press("Enter")

    def scene(self):
        """The scene in the address bar."""
        self.settle()
        return read_link(urlsplit(self.page.evaluate("location.href")).query).scene

    def rows(self):
        points = self.scene().points
        return np.column_stack([points.X, points.y]).tolist()

    def download(self, title):
        if not self.page.locator("dialog").count():
            self.press("Share")
        expect(self.dialog.locator("summary")).to_be_visible()
        if not self.dialog.get_by_role("button", name=title, exact=True).count():
            self.dialog.locator("summary").click()
        with self.page.expect_download(timeout=90_000) as arrival:
            self.dialog.get_by_role("button", name=title, exact=True).click()
        return arrival.value.path().read_bytes()

    def upload(self, content, name="points.csv"):
        if not self.dialog.count():
            self.press("Use your own data…")
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)
