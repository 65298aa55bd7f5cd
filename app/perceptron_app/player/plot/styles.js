// How things look, as Plotly trace and layout fragments.

import { classColour, faded, theme } from "../theme.js";

export const STATIC = { staticPlot: true, typesetMath: false };

/** @param {string} color @param {number} width @param {string} [dash] @returns {Trace} */
export const stroke = (color, width, dash = "solid") => ({
  mode: "lines",
  line: { color, width: width * theme.zoom ** 1.5, dash, simplify: false },
});

/** @param {string} colour @param {number} opacity @returns {Trace} */
export const area = (colour, opacity) => ({
  mode: "lines",
  line: { width: 0, simplify: false },
  fill: "toself",
  fillcolor: faded(colour, opacity),
});

/**
 * @param {string} symbol @param {string} color @param {number | number[]} size
 * @param {number} [edge] the outline's width @returns {Trace}
 */
export const marker = (symbol, color, size, edge = 0) => ({
  mode: "markers",
  marker: {
    symbol,
    color,
    size: Array.isArray(size) ? size.map((each) => each * theme.zoom) : size * theme.zoom,
    opacity: 1,
    line: { color: symbol.endsWith("open") ? color : theme.paper, width: edge * theme.zoom },
  },
});

/** @typedef {{ position?: string, colour?: string, size?: number, maths?: boolean }} Lettering */

/** Words alone, with a rim of paper that keeps them legible over lines.
 * @param {string[]} text @param {Lettering} [lettering] @returns {Trace} */
export function words(text, lettering = {}) {
  const { position = "middle center", colour = theme.text, size = 15, maths = false } = lettering;
  return {
    mode: "text",
    text,
    textposition: position,
    textfont: {
      color: colour,
      size: size * theme.zoom,
      family: maths ? theme.mathFont : theme.font,
      shadow: `0 0 3px ${theme.paper}, 0 0 3px ${theme.paper}`,
    },
  };
}

/** The values beside an axis. @param {string[]} text @param {string} [position] @returns {Trace} */
export function tickWords(text, position) {
  const style = words(text, { position, colour: theme.muted, size: 13 });
  return { ...style, textfont: { ...style.textfont, shadow: undefined } };
}

/** Markers with words beside them, by default above.
 * @param {Trace} style @param {string[]} text @param {Lettering} [lettering] @returns {Trace} */
export const labelled = (style, text, lettering) => ({
  ...style,
  ...words(text, { position: "top center", ...lettering }),
  mode: "markers+text",
});

/** For a trace of two spots: a line with a head at the second.
 * @param {string} color @param {number} width @returns {Trace} */
export const pointer = (color, width) => ({
  ...stroke(color, width),
  mode: "lines+markers",
  marker: { symbol: "arrow", angleref: "previous", color, size: [0, (7 + 2 * width) * theme.zoom] },
});

/** @param {number} label */
export const classSymbol = (label) => (label > 0 ? "circle" : "diamond");

/** @param {number} count how many points share the stage */
export const dotSize = (count) => Math.max(4, Math.min(17, 31 / Math.max(count, 1) ** 0.24));

/** @param {number} label @param {number} count */
export const dots = (label, count) =>
  marker(
    classSymbol(label),
    classColour(label),
    dotSize(count) * (label > 0 ? 1 : 0.9),
    count > 300 ? 0 : 1,
  );

/** @param {number} count */
export const wrongMark = (count) =>
  marker("square-open", theme.wrong, dotSize(count) * 1.45 + 1, count > 300 ? 1 : 2);

/** Rings are all of one size, so a second on the same point covers the first and does not crowd it.
 * @param {string} colour @param {number} count of points @param {number} [rings] how many are drawn together */
export function ring(colour, count, rings = 1) {
  const many = rings > 8;
  return marker("circle-open", colour, dotSize(count) * 1.6 + (many ? 4 : 14), many ? 1.5 : 3.5);
}

/** @param {string} title @param {Trace} [more] @returns {Trace} */
export const axis = (title, more = {}) => ({
  title: { text: title, standoff: 6 },
  gridcolor: faded(theme.muted, 0.14),
  zerolinecolor: faded(theme.muted, 0.55),
  tickfont: { size: 13 * theme.zoom, color: theme.muted },
  exponentformat: "power",
  minexponent: 5,
  ...more,
});

/** @param {HTMLElement} holder @param {number[]} margin left, right, top, bottom @returns {Trace} */
export function layoutFor(holder, margin) {
  const [l, r, t, b] = margin.map((side) => Math.round(side * theme.zoom));
  return {
    width: Math.max(holder.clientWidth, 120),
    height: Math.max(holder.clientHeight, 80),
    margin: { l, r, t, b, autoexpand: false },
    font: { family: theme.font, size: 15 * theme.zoom, color: theme.text },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
  };
}

/** A layout whose units are the holder's pixels. @param {HTMLElement} holder @returns {Trace} */
export function pixelLayout(holder) {
  const layout = layoutFor(holder, [0, 0, 0, 0]);
  const xaxis = { visible: false, range: [0, layout.width] };
  return { ...layout, xaxis, yaxis: { visible: false, range: [layout.height, 0] } };
}

/** Calls back when an element that is in the page no longer has the size of its layout.
 * @param {HTMLElement} element @param {() => Trace | null} layout @param {() => void} redraw */
export function onResize(element, layout, redraw) {
  new ResizeObserver(() => {
    const old = layout();
    const { width, height } = layoutFor(element, []);
    if (element.clientWidth && old && (old.width !== width || old.height !== height)) redraw();
  }).observe(element);
}
