// Paints scatter traces on a canvas: for layers that change too much at each step for SVG.

import { theme } from "../theme.js";
import { stamp } from "./stamp.js";

/** @typedef {{ x(value: number): number, y(value: number): number }} Scales */

/** For traces that are already in pixels. @type {Scales} */
export const PIXELS = { x: Number, y: Number };

/** @type {Record<string, number[]>} */
const DASHES = { solid: [], dash: [4, 3], dot: [1, 2] };
/** @type {Record<string, number>} */
const SIDES = { left: -1, top: -1, right: 1, bottom: 1 };
/** @type {Record<string, CanvasTextAlign>} */
const ALIGNMENTS = { left: "right", center: "center", right: "left" };
const STAMP_BEYOND = 300;

/** @param {CanvasRenderingContext2D} pen @param {Trace} trace @param {Scales} to */
export function paint(pen, trace, to) {
  if (!trace.x?.length) return;
  if (trace.mode.includes("lines")) paintLines(pen, trace, to);
  if (trace.mode.includes("markers")) paintMarkers(pen, trace, to);
  if (trace.mode.includes("text")) paintText(pen, trace, to);
}

/** @param {CanvasRenderingContext2D} pen @param {Trace} trace @param {Scales} to */
function paintLines(pen, { x, y, line, fill, fillcolor }, to) {
  pen.strokeStyle = line.color;
  pen.fillStyle = fillcolor;
  pen.lineWidth = line.width;
  pen.lineJoin = "round";
  pen.setLineDash((DASHES[line.dash] ?? []).map((length) => length * line.width));
  pen.beginPath();
  for (let i = 0; i < x.length; i++) {
    if (x[i] !== null) {
      const joined = i > 0 && x[i - 1] !== null;
      pen[joined ? "lineTo" : "moveTo"](to.x(x[i]), to.y(y[i]));
    } else if (!fill) {
      // Many short strokes are far quicker than one tangled path.
      pen.stroke();
      pen.beginPath();
    }
  }
  if (fill) pen.fill();
  if (line.width) pen.stroke();
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {Trace} marker @param {number} x @param {number} y @param {number} size */
function paintMarker(pen, { symbol, color, line }, x, y, size) {
  const r = size / 2;
  pen.beginPath();
  if (symbol.startsWith("circle")) pen.arc(x, y, r, 0, 2 * Math.PI);
  else if (symbol.startsWith("square")) pen.rect(x - r, y - r, size, size);
  else {
    const tip = 1.3 * r; // of a diamond
    pen.lineTo(x + tip, y);
    pen.lineTo(x, y + tip);
    pen.lineTo(x - tip, y);
    pen.lineTo(x, y - tip);
  }
  pen.closePath();
  pen.fillStyle = color;
  pen.strokeStyle = line.color;
  pen.lineWidth = line.width;
  if (!symbol.endsWith("open")) pen.fill();
  if (line.width) pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Trace} trace @param {Scales} to */
function paintMarkers(pen, { x, y, marker }, to) {
  if (marker.symbol === "arrow") {
    paintHead(pen, [to.x(x[0]), to.x(x[1])], [to.y(y[0]), to.y(y[1])], marker);
    return;
  }
  if (x.length > STAMP_BEYOND && !Array.isArray(marker.size)) {
    const radius = marker.size * 0.65 + marker.line.width;
    stamp(pen, x, y, to, radius, (once) => paintMarker(once, marker, 0, 0, marker.size));
    return;
  }
  for (let i = 0; i < x.length; i++) {
    paintMarker(pen, marker, to.x(x[i]), to.y(y[i]), marker.size[i] ?? marker.size);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} x @param {number[]} y @param {Trace} marker */
function paintHead(pen, [x0, x1], [y0, y1], { size, color }) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const length = Math.min(size[1], Math.hypot(x1 - x0, y1 - y0) * 0.7);
  pen.beginPath();
  pen.moveTo(x1 + 0.2 * length * Math.cos(angle), y1 + 0.2 * length * Math.sin(angle));
  for (const turn of [angle - 0.45, angle + 0.45])
    pen.lineTo(x1 - length * Math.cos(turn), y1 - length * Math.sin(turn));
  pen.fillStyle = color;
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {Trace} trace @param {Scales} to */
function paintText(pen, { x, y, text, textposition, textfont, marker }, to) {
  const [vertical, horizontal] = textposition.split(" ");
  const radius = (marker?.size ?? 0) / 2;
  const dx = (SIDES[horizontal] ?? 0) * radius;
  const dy = (SIDES[vertical] ?? 0) * (radius + textfont.size * 0.7);
  pen.font = `${textfont.size}px ${textfont.family}`;
  pen.fillStyle = textfont.color;
  pen.strokeStyle = theme.paper;
  pen.lineWidth = 3;
  pen.lineJoin = "round";
  pen.textAlign = ALIGNMENTS[horizontal];
  pen.textBaseline = "middle";
  for (let i = 0; i < x.length; i++) {
    if (!text[i]) continue;
    if (textfont.shadow) pen.strokeText(text[i], to.x(x[i]) + dx, to.y(y[i]) + dy);
    pen.fillText(text[i], to.x(x[i]) + dx, to.y(y[i]) + dy);
  }
}

/** Sizes a canvas, clears it and returns its pen, scaled to CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {number} [ratio] */
export function freshPen(canvas, width, height, ratio = devicePixelRatio) {
  const across = Math.round(width * ratio);
  const down = Math.round(height * ratio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // Setting the size clears it too, and Safari has reset() only from 17.2.
  if (pen.reset !== undefined && canvas.width === across && canvas.height === down) pen.reset();
  else Object.assign(canvas, { width: across, height: down });
  pen.scale(ratio, ratio);
  return pen;
}

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;
let rulerFont = "";

/** In pixels, without laying the page out. @param {string} text @param {number} size
 * @param {boolean} [maths] whether it is set as mathematics */
export function textWidth(text, size, maths = false) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  const font = `${size}px ${maths ? theme.mathFont : theme.font}`;
  if (font !== rulerFont) ruler.font = font;
  rulerFont = font;
  return ruler.measureText(text).width;
}
