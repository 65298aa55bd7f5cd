"""Reads back what has been painted on the canvases, in the page's pixels."""

from typing import NamedTuple

import numpy as np

_RECORDER = """{
const pen = CanvasRenderingContext2D.prototype;
const after = (name, note) => {
  const real = pen[name];
  pen[name] = function (...given) {
    note(this, ...given);
    return real.apply(this, given);
  };
};
const keep = (it, mark) => (it.canvas.marks ??= []).push(mark);
after("scale", (it) => { it.canvas.marks = []; });  // a fresh pen is scaled first
after("beginPath", (it) => { it.path = []; it.radius = 0; });
for (const name of ["moveTo", "lineTo"]) after(name, (it, x, y) => it.path.push([x, y]));
after("arc", (it, x, y, r) => { it.path.push([x, y]); it.radius = r; });
after("stroke", (it) => keep(it, [it.radius ? "ring" : "line", it.strokeStyle, it.path]));
after("fill", (it) => keep(it, [it.radius ? "circle" : "area", it.fillStyle, it.path]));
after("fillText", (it, text, x, y) => {
  const width = it.measureText(text).width;
  const left = x - width * { left: 0, center: 0.5, right: 1 }[it.textAlign];
  keep(it, ["word", text.trim(), [[left, y], [left + width, y]]]);
});
}"""
_READER = """(root) => {
  const colour = (name) => getComputedStyle(root).getPropertyValue(`--pl-${name}`).trim();
  const names = ["positive", "negative", "text", "muted", "ring", "good", "wrong"];
  const hex = (style) => style.startsWith("#") ? style : "#" +
    style.match(/\\d+/g).slice(0, 3).map((n) => (+n).toString(16).padStart(2, "0")).join("");
  return [...root.querySelectorAll("canvas")].filter((it) => it.offsetWidth).flatMap((canvas) => {
    const { left, top } = canvas.getBoundingClientRect();
    return (canvas.marks ?? []).map(([kind, style, path]) => [
      kind,
      kind === "word" ? style : names.find((name) => colour(name) === hex(style)),
      path.map(([x, y]) => [left + x, top + y]),
    ]);
  });
}"""


def record(page):
    page.add_init_script(_RECORDER)


class Painted(NamedTuple):
    marks: list

    def paths(self, kind, colour):
        return [np.array(path) for *what, path in self.marks if what == [kind, colour] and path]

    def circles(self, colour):
        return np.vstack(self.paths("circle", colour))

    def diamonds(self):
        corners = self.paths("area", "negative")
        return np.array([it.mean(axis=0) for it in corners if np.ptp(it, axis=0).max() < 40])

    def arrows(self, colour):
        """The lines of this colour that end in a head."""
        tips = [head[0] for head in self.paths("area", colour) if len(head) == 3]
        lines = (line for line in self.paths("line", colour) if len(line) == 2)
        return [line for line in lines if any(np.hypot(*(line[1] - tip)) < 5 for tip in tips)]

    @property
    def words(self):
        return [text for kind, text, _ in self.marks if kind == "word"]


def painted(locator):
    return Painted(locator.evaluate(_READER))


def go_to(lab, step):
    lab.page.get_by_role("slider", name="Step").fill(str(step))
    lab.shows(step=step)
