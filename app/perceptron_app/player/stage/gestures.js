// Turns presses on the flat stage into edits, pans and zooms.

import { range } from "../lists.js";
import { contains } from "../plot/shapes.js";
import { newGesture } from "../session/pending.js";
import { theme } from "../theme.js";
import { FeatureView } from "./features.js";
import { placer } from "./marks.js";

const DRAG_PIXELS = 5;
const NEAR_PIXELS = 14;
// Among more points than this, any swipe starts on one, so a finger must rest on it to move it.
const SPARSE_POINTS = 20;
const POINTER_UP_TO = 1000; // points; among more, finding the nearest would slow the mouse
const REST_MS = 250;
const DOUBLE_MS = 400;

/** The nearest number with so many decimal places that is between two others.
 * @param {number} value @param {number} places @param {number} low @param {number} high */
function snapped(value, places, low, high) {
  const scale = 10 ** places;
  const nearest = Math.round(value * scale);
  const inside = Math.max(Math.ceil(low * scale), Math.min(nearest, Math.floor(high * scale)));
  return Number(`${inside}e${-places}`);
}

/**
 * @typedef {object} Hold a press that has not yet been let go
 * @property {PointerEvent} down
 * @property {number} index of the point under it, or −1
 * @property {number} point that point's id
 * @property {boolean} dragging
 * @property {(event: Event) => boolean} grips whether it moves something, rather than the view
 * @property {(event: PointerEvent) => void} move
 */

export class Gestures {
  /** @type {{ down: PointerEvent, meaning: string } | null} */
  lastTap = null;
  /** @type {Hold | null} */
  held = null;

  /** @param {import("../player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.graph = player.stage.graph;
    const { root } = this.graph;
    root.addEventListener("pointerdown", (event) => this.down(event));
    root.addEventListener("pointermove", (event) => this.move(event));
    root.addEventListener("pointerup", (event) => this.up(event));
    root.addEventListener("pointercancel", () => {
      this.held = null; // the browser took the touch to scroll the page
    });
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    root.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    const keepFromScrolling = (/** @type {TouchEvent} */ event) => {
      if (this.held?.grips(event) && event.cancelable) event.preventDefault();
    };
    root.addEventListener("touchmove", keepFromScrolling, { passive: false });
  }

  get editable() {
    const { server, stage } = this.player;
    if (!server || this.locked || stage.lens?.picture.tap) return false;
    return stage.view instanceof FeatureView;
  }

  /** Whether a lesson's card keeps the points and the view as they are. */
  get locked() {
    return this.player.stage.hidden.includes("editing");
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  spotAt(pointer) {
    return this.graph.axes.spotAt(pointer, this.graph.root);
  }

  /** @param {PointerEvent} event @returns {Press} */
  press(event) {
    const { wanted, equal, axes } = this.graph;
    const spans = [wanted.x1 - wanted.x0, wanted.y1 - wanted.y0];
    const [across, up] = spans
      .map((span) => (equal ? Math.max(...spans) : span))
      .map((span) => 1 - Math.floor(Math.log10(span / 2)));
    const [x, y] = this.spotAt(event);
    const { x0, x1, y0, y1 } = axes.box;
    const radius = NEAR_PIXELS * theme.zoom * (event.pointerType === "touch" ? 1.6 : 1);
    return {
      spot: [snapped(x, across, x0, x1), snapped(y, up, y0, y1)],
      decimals: Math.max(across, up),
      near: (spot) => axes.pixelsBetween([x, y], spot) <= radius,
    };
  }

  /** The point under the pointer, or −1. @param {PointerEvent} event */
  pointAt(event) {
    const { stage, dots } = this.player;
    const { x, y } = this.editable
      ? placer(dots.X, stage.model.width)(range(dots.y.length))
      : stage.view.geometry(stage.step).points(range(stage.model.size));
    const at = this.spotAt(event);
    let nearest = -1;
    let least = Infinity;
    for (let i = 0; i < x.length; i++) {
      const distance = this.graph.axes.pixelsBetween(at, [x[i], y[i]]);
      if (distance > least) continue;
      nearest = i;
      least = distance;
    }
    return nearest >= 0 && this.press(event).near([x[nearest], y[nearest]]) ? nearest : -1;
  }

  /** @param {PointerEvent} down */
  down(down) {
    const { graph, player } = this;
    const anchor = this.spotAt(down);
    const inside = contains(graph.axes.box, anchor);
    this.held = null;
    if (!inside || !down.isPrimary || down.button === 1) return;
    graph.root.setPointerCapture(down.pointerId);
    const index = this.pointAt(down);
    const point = player.dots.ids[index];
    const grabbed = player.stage.lens?.picture.grab?.(this.press(down));
    const instant = down.pointerType !== "touch" || player.stage.model.size <= SPARSE_POINTS;
    /** @type {boolean | undefined} */
    let movesPoint;
    /** Settled by the first movement. @param {Event} event */
    const grips = (event) => {
      movesPoint ??=
        this.editable && index >= 0 && (instant || event.timeStamp - down.timeStamp > REST_MS);
      return Boolean(grabbed) || movesPoint;
    };
    const gesture = newGesture();
    let last = "";
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (!grips(event)) {
        if (this.locked) return;
        const [x, y] = this.spotAt(event);
        graph.pan(anchor[0] - x, graph.titles[1] === null ? 0 : anchor[1] - y);
        return;
      }
      const press = this.press(event);
      if (String(press.spot) === last) return;
      last = String(press.spot);
      if (grabbed) grabbed(press);
      else
        player.server?.send({
          kind: "move",
          point,
          x: press.spot.slice(0, player.stage.model.width),
          gesture,
        });
    };
    this.held = { down, index, point, dragging: false, grips, move };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { held } = this;
    if (!held) {
      this.graph.root.style.cursor = this.cursorAt(event);
      return;
    }
    const travelled = Math.hypot(
      event.clientX - held.down.clientX,
      event.clientY - held.down.clientY,
    );
    held.dragging ||= travelled > DRAG_PIXELS * (event.pointerType === "touch" ? 2 : 1);
    if (held.dragging) held.move(event);
  }

  /** Empty for the style sheet's cross-hair. @param {PointerEvent} event */
  cursorAt(event) {
    const { model, lens } = this.player.stage;
    if (this.locked && !lens?.picture.tap) return "default";
    return model.size <= POINTER_UP_TO && this.pointAt(event) >= 0 ? "pointer" : "";
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { held } = this;
    const { stage, server, toolbar } = this.player;
    this.held = null;
    if (!held || held.dragging) return;
    const { down, index, point } = held;
    stage.lens?.picture.tap?.(index, this.press(down));
    if (!this.editable || !toolbar) return;
    const { tool } = toolbar;
    const other = down.button === 2 || event.shiftKey;
    if (this.repeats(down, `${tool} ${other}`)) return;
    const gesture = newGesture();
    if (tool === "erase" || tool === "flip") {
      if (index >= 0) server?.send({ kind: tool, point, gesture });
      return;
    }
    const label = (tool === "positive") !== other ? 1 : -1;
    server?.send({
      kind: "add",
      x: this.press(down).spot.slice(0, stage.model.width),
      label,
      gesture,
    });
  }

  /** Whether this is the second half of a double click. @param {PointerEvent} down @param {string} meaning */
  repeats(down, meaning) {
    const last = this.lastTap;
    this.lastTap = { down, meaning };
    if (last?.meaning !== meaning || down.timeStamp - last.down.timeStamp > DOUBLE_MS) return false;
    return (
      Math.hypot(down.clientX - last.down.clientX, down.clientY - last.down.clientY) < DRAG_PIXELS
    );
  }

  /** Where the page itself scrolls, the wheel zooms only with Ctrl. @param {WheelEvent} event */
  wheel(event) {
    const scrolls =
      window !== window.top || !this.player.ownsPage || this.player.root.offsetHeight > innerHeight;
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    const [x, y] = this.spotAt(event);
    const factor = Math.exp(Math.max(-0.3, Math.min(event.deltaY / 400, 0.3)));
    this.graph.zoom(factor, [x, this.graph.titles[1] === null ? 0 : y]);
  }
}
