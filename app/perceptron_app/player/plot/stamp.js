// Thousands of canvas calls would miss the frame, so a marker is drawn once and its pixels are copied.

import { extent } from "../lists.js";

const CROWD = 5000;

/** It is kept, and grows as needed. @type {OffscreenCanvas | undefined} */
let scratch;

/** @param {number} width @param {number} height @returns {CanvasRenderingContext2D} */
function scratchPen(width, height) {
  const across = Math.max(width, scratch?.width ?? 0);
  const down = Math.max(height, scratch?.height ?? 0);
  if (scratch?.width !== across || scratch.height !== down)
    scratch = new OffscreenCanvas(across, down);
  return /** @type {Loose} */ (scratch.getContext("2d", { willReadFrequently: true }));
}

/** The canvas's own pixel for each spot that falls on it.
 * @param {CanvasRenderingContext2D} pen @param {Numbers} x @param {Numbers} y @param {import("./painter.js").Scales} to */
function pixelsOf(pen, x, y, to) {
  const { a: ratio, e: shiftX, f: shiftY } = pen.getTransform();
  const { width, height } = pen.canvas;
  const columns = new Int32Array(x.length);
  const rows = new Int32Array(x.length);
  // In a crowd, a marker that is within a pixel or two of another changes nothing that can be seen.
  const gap = x.length > CROWD ? Math.round(2 * ratio) : 1;
  const perRow = Math.ceil(width / gap);
  const taken = new Uint8Array(perRow * Math.ceil(height / gap));
  let count = 0;
  for (let i = 0; i < x.length; i++) {
    const across = to.x(x[i]) * ratio + shiftX;
    const down = to.y(y[i]) * ratio + shiftY;
    if (!(across >= 0 && down >= 0 && across < width && down < height)) continue;
    const place = Math.floor(down / gap) * perRow + Math.floor(across / gap);
    if (taken[place]) continue;
    taken[place] = 1;
    columns[count] = across;
    rows[count] = down;
    count++;
  }
  return { columns: columns.subarray(0, count), rows: rows.subarray(0, count) };
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Numbers} x @param {Numbers} y
 * @param {import("./painter.js").Scales} to @param {number} radius of the marker
 * @param {(pen: CanvasRenderingContext2D) => void} paintOne paints a marker at the origin
 */
export function stamp(pen, x, y, to, radius, paintOne) {
  const { columns, rows } = pixelsOf(pen, x, y, to);
  if (!columns.length) return;
  const { a: ratio, e: shiftX, f: shiftY } = pen.getTransform();
  const half = Math.ceil(radius * ratio);
  const side = 2 * half;
  // Only the rectangle that the markers cover is copied.
  const [left, right] = extent(columns);
  const [top, bottom] = extent(rows);
  const width = right - left + side;
  const height = bottom - top + side;

  const spare = scratchPen(width, height);
  spare.clearRect(0, 0, side, side);
  spare.setTransform(ratio, 0, 0, ratio, half + 0.5, half + 0.5);
  paintOne(spare);
  spare.resetTransform();
  // A pixel is one number, with its opacity in the top byte. So the larger is the more opaque.
  const marker = new Uint32Array(spare.getImageData(0, 0, side, side).data.buffer);
  const inked = [...marker.keys()].filter((at) => marker[at] >>> 24 > 40);
  const colours = Uint32Array.from(inked, (at) => marker[at]);
  const offsets = Int32Array.from(inked, (at) => Math.floor(at / side) * width + (at % side));

  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < columns.length; i++) {
    const corner = (rows[i] - top) * width + columns[i] - left;
    for (let j = 0; j < offsets.length; j++) {
      const at = corner + offsets[j];
      if (colours[j] > pixels[at]) pixels[at] = colours[j];
    }
  }
  spare.putImageData(image, 0, 0);
  const across = (left - half - shiftX) / ratio;
  const down = (top - half - shiftY) / ratio;
  pen.drawImage(spare.canvas, 0, 0, width, height, across, down, width / ratio, height / ratio);
}
