// The stage as a picture file, with a title and a legend so that it stands alone.

import { freshPen, textWidth } from "../plot/painter.js";
import { theme } from "../theme.js";
import { el } from "../ui/dom.js";

const TITLE_PIXELS = 16;

/** The title has one line, and the legend's entries a line each below it. @param {Trace[]} traces */
function headHeight(traces) {
  const entries = traces.filter((trace) => trace.name).length;
  return (40 + 22 * Math.max(entries, 2)) * theme.zoom;
}

/** Type small enough for a title to fit. @param {string} title @param {number} width */
const titleSize = (title, width) =>
  TITLE_PIXELS * Math.min(theme.zoom, (width - 24) / textWidth(title, TITLE_PIXELS));

/** A class's name, cut to fit. It is already markup. @param {string} name @param {number} width */
function shortened(name, width) {
  const letters = name.match(/&\w+;|./gsu) ?? [];
  const fits = (/** @type {string} */ text) =>
    textWidth(text, 15 * theme.zoom) < width - 90 * theme.zoom;
  if (fits(name)) return name;
  while (letters.length && !fits(letters.join("")))
    letters.length = Math.floor(letters.length * 0.95);
  return `${letters.join("")}…`;
}

/** @param {{ data: Trace[], layout: Trace }} figure @param {string} title @param {"png" | "svg"} format @param {number} scale
 * @returns {Promise<string>} a data address */
export function figureImage({ data, layout }, title, format, scale) {
  const head = headHeight(data);
  const { width, margin } = layout;
  const height = layout.height + head;
  const framed = {
    ...structuredClone(layout),
    height,
    margin: { ...margin, t: margin.t + head },
    paper_bgcolor: theme.paper,
    title: {
      text: title,
      font: { size: titleSize(title, width) },
      x: 0,
      y: 1,
      xanchor: "left",
      yanchor: "top",
      pad: { l: 12, t: 12 },
    },
    showlegend: true,
    legend: { x: 0, y: 1, xanchor: "left", yanchor: "bottom", bgcolor: "rgba(0,0,0,0)" },
  };
  const traces = data
    .filter((trace) => trace.x?.length)
    .map((trace) => ({
      ...trace,
      showlegend: Boolean(trace.name),
      name: shortened(trace.name ?? "", width - margin.l),
    }));
  return Plotly.toImage(
    { data: traces, layout: framed, config: { typesetMath: false } },
    { format, width, height, scale },
  );
}

/** Frames for an animation: Plotly draws the axes once, and the painter the rest. */
export class Film {
  canvas = el("canvas");

  /** @param {import("./graph.js").Graph | import("../plot/space.js").Space | import("./images.js").Images} surface @param {Trace[]} traces */
  constructor(surface, traces) {
    this.surface = surface;
    const layout = /** @type {Trace} */ (surface.layout);
    const keys = traces
      .filter((trace) => trace.name)
      .map((trace) => ({ ...trace, x: [null], y: [null], mode: trace.mode.replace("+text", "") }));
    this.head = headHeight(keys);
    this.scale = Math.min(1, 800 / Math.max(layout.width, layout.height + this.head));
    this.axes = figureImage({ data: keys, layout }, "", "png", this.scale).then(async (src) => {
      const image = el("img", { src });
      await image.decode();
      return image;
    });
  }

  /** @param {Trace[]} traces @param {string} title */
  async frame(traces, title) {
    const axes = await this.axes;
    const width = axes.width / this.scale;
    const height = axes.height / this.scale;
    const pen = freshPen(this.canvas, width, height, this.scale);
    pen.drawImage(axes, 0, 0, width, height);
    pen.font = `${titleSize(title, width)}px ${theme.font}`;
    pen.fillStyle = theme.text;
    pen.fillText(title, 12, 24 * theme.zoom);
    pen.translate(0, this.head);
    this.surface.paintWith(pen, traces);
    return this.canvas.toDataURL();
  }
}
