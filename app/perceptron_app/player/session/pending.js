// What the edits that Python has yet to answer will do, as far as the page can tell.

const POINT_EDITS = ["add", "move", "retype", "erase", "flip", "clear"];
const QUESTIONS = ["share", "export", "import"];
const VIEW_EDITS = ["lens", "view"];

let lastGesture = Date.now() * 1000; // above those of any earlier visit
export const newGesture = () => ++lastGesture;

/** @param {Edit} edit @returns {edit is PointEdit} */
export const editsPoints = (edit) => POINT_EDITS.includes(edit.kind);

/** Whether someone is waiting for its reply, so that it means nothing after a reload.
 * @param {Edit} edit */
export const isQuestion = (edit) => QUESTIONS.includes(edit.kind) || edit.kind === "restore";

/** Whether the run on show may be wrong once this edit is made. @param {Edit} edit */
export function changesRun(edit) {
  if (edit.kind === "act") return Boolean(edit.gesture); // such as dragging a line of one's own
  if (edit.kind === "import") return edit.wish === "use";
  return !isQuestion(edit) && !VIEW_EDITS.includes(edit.kind);
}

/** The browser's Back and Forward lead to another scene, which earlier edits do not touch.
 * @param {Edit[]} edits */
export const sinceGoingBack = (edits) =>
  edits.slice(edits.findLastIndex(({ kind }) => kind === "go back") + 1);

/** The gestures that Undo and Redo would act on, and the point edits that are not undone.
 * @param {Edit[]} edits */
export function unanswered(edits) {
  /** @type {number[]} */
  let undoable = [];
  /** @type {number[]} */
  let redoable = [];
  const undone = new Set();
  for (const edit of edits) {
    if (editsPoints(edit)) {
      if (undoable.at(-1) !== edit.gesture) undoable.push(edit.gesture);
      redoable = [];
    } else if (edit.kind === "undo" && edit.of) {
      undoable.pop();
      redoable.push(edit.of);
      undone.add(edit.of);
    } else if (edit.kind === "redo" && edit.of) {
      redoable.pop();
      undoable.push(edit.of);
      undone.delete(edit.of);
    } else if (edit.kind === "act" || changesRun(edit)) {
      // Only Python knows what that edit does to the history.
      undoable = [];
      redoable = [];
    }
  }
  const pointEdits = sinceGoingBack(edits).filter(editsPoints);
  return {
    undo: undoable.at(-1),
    redo: redoable.at(-1),
    live: pointEdits.filter(({ gesture }) => !undone.has(gesture)),
  };
}

/** NaN unless it is written plainly. Python reads every other way of typing a number.
 * @param {number | string} value */
const plainNumber = (value) =>
  typeof value === "number" || /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : Number.NaN;

/** The points as they will be after these edits.
 * @param {import("../model.js").Model} model @param {PointEdit[]} edits @returns {Dots} */
export function withEdits(model, edits) {
  const { points, width } = model;
  /** @type {Dots["typed"]} */
  const typed = new Map();
  if (!edits.length) return { X: points.X, y: points.y, ids: model.ids, typed };
  const X = new Float64Array(points.X.length + edits.length * width);
  X.set(points.X);
  const y = [...points.y];
  const ids = [...model.ids];
  for (const edit of edits) {
    const row = "point" in edit ? ids.indexOf(edit.point) : ids.length;
    if (row < 0) continue;
    if ("x" in edit) {
      const x = edit.x.map(plainNumber);
      if (x.length !== width || x.some(Number.isNaN)) continue;
      X.set(x, row * width);
    }
    if (edit.kind === "add") {
      y.push(edit.label);
      ids.push(edit.gesture);
    } else if (edit.kind === "flip") {
      y[row] *= -1;
    } else if (edit.kind === "clear") {
      y.length = 0;
      ids.length = 0;
    } else if (edit.kind === "erase") {
      X.copyWithin(row * width, (row + 1) * width);
      y.splice(row, 1);
      ids.splice(row, 1);
    } else if (edit.kind === "retype") {
      const value = plainNumber(edit.text);
      typed.set(`${edit.point} ${edit.feature}`, edit.text);
      if (!Number.isNaN(value)) X[row * width + edit.feature] = value;
    }
  }
  return { X: X.subarray(0, y.length * width), y, ids, typed };
}
