// The arithmetic of the current update, and the book's table: of the updates, or of every visit.

import { largest } from "../lists.js";
import { Sketch } from "../plot/sketch.js";
import { words } from "../plot/styles.js";
import { equation, exact, t } from "../text.js";
import { theme } from "../theme.js";
import { arithmetic, biasAt, inOrder, wAt } from "../ui/arithmetic.js";
import { DepartureNote } from "../ui/departure.js";
import { checkbox, el } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";
import { TextTable } from "../ui/text-table.js";

/** @typedef {import("../model.js").Model} Model */

const MOST_ROWS = 500_000; // a browser can scroll no further

/** @param {Model} model */
const weightTitles = (model) => inOrder(model, ["w"], model.notation.symbols.b);

/** @param {Model} model @param {number} step */
const weightCells = (model, step) => inOrder(model, [wAt(model, step)], biasAt(model, step));

/** The updates in each epoch, as far as the run is shown. @param {Model} model */
function perEpoch({ run, updates, hidesLater }) {
  const counts = [];
  let left = updates;
  for (const made of run.epochs?.updates ?? []) {
    if (hidesLater && left <= 0) break;
    counts.push(Math.min(made, left));
    left -= made;
  }
  return counts;
}

/** @extends {Picture<"table">} */
export class StepTable extends Picture {
  working = new Working();
  departure = new DepartureNote();
  rows = new TextTable(t("Steps"), this.host.seek);
  epochs = new Sketch(t("updates in each epoch"), () => this.drawEpochs());
  everyVisit = checkbox(t("Stop at every point"), () => {
    this.host.showVisits(this.everyVisit.input.checked);
  });

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.epochs.root.classList.add("pl-epochs");
    const option = el("div", "pl-small", this.everyVisit.root);
    const parts = [this.working, this.rows, this.departure, this.epochs];
    host.root.append(...parts.map(({ root }) => root), option);
  }

  load() {
    this.working.makeRoom(this.model.updates, (step) => arithmetic(this.model, step));
  }

  extend() {
    const visits = this.host.visits();
    this.everyVisit.root.hidden = !this.model.run.epochs;
    this.everyVisit.input.checked = Boolean(visits);
    this.epochs.root.hidden = !visits;
    if (visits) this.listVisits(visits);
    else this.listUpdates();
  }

  /** @param {number} step @param {Visit | null} visit */
  show(step, visit) {
    this.working.show(arithmetic(this.model, step, visit));
    this.departure.show(this.model, step);
    this.rows.highlight(visit?.number ?? step);
  }

  listUpdates() {
    const { model } = this;
    const { symbols, score } = model.notation;
    const usedTitle = { words: model.batch ? t("mistakes") : t("point") };
    /** @param {number} step */
    function cells(step) {
      const used = model.used(step);
      const which = used.length ? String(model.batch ? used.length : used[0] + 1) : "";
      const line = equation(model.weights(step), symbols.x);
      return [String(step), which, ...weightCells(model, step), line];
    }
    const titles = ["k", usedTitle, ...weightTitles(model), score];
    this.rows.loadText(titles, model.updates + 1, cells, true);
  }

  /** @param {import("../visits.js").Visits} visits */
  listVisits(visits) {
    const { model } = this;
    const { symbols, score } = model.notation;
    const ticked = model.settings.tie === "mistake"; // such a book has no use for the output
    const titles = [
      { words: t("epoch") },
      { words: t("point") },
      symbols.target,
      score.replaceAll(" ", ""),
      ticked ? "" : symbols.output,
    ];
    /** @param {number} number */
    function cells(number) {
      const visit = visits.at(number);
      if (!visit) return [...titles.map(() => ""), ...weightCells(model, 0)];
      const { epoch, index, updated } = visit;
      const step = visits.step(number);
      const value = model.score(updated ? step - 1 : step, model.point(index));
      const tick = updated ? "✗" : "✓";
      return [
        String(epoch),
        String(index + 1),
        model.label(model.points.y[index]),
        exact(value),
        ticked ? tick : model.label(model.predicted(value)),
        ...weightCells(model, step),
      ];
    }
    const length = Math.min(visits.length, MOST_ROWS) + 1;
    this.rows.loadText([...titles, ...weightTitles(model)], length, cells);
    this.rows.divideEvery(visits.size);
    this.drawEpochs();
  }

  drawEpochs() {
    const sketch = this.epochs;
    const counts = perEpoch(this.model);
    sketch.root.dataset.counts = counts.slice(0, 50).join();
    const box = { x0: 0.4, x1: Math.max(counts.length, 4) + 0.6, y0: 0, y1: largest(counts) || 1 };
    const axes = sketch.begin([34, 6, 26, 22], box);
    if (!axes) return;
    sketch.xAxis(axes, { finest: 1 });
    sketch.yAxis(axes, { finest: 1 });
    const title = words([t("updates in each epoch")], { position: "top right" });
    sketch.write(axes.rect.left, axes.rect.top - 2, title);
    sketch.bars(axes, counts, () => theme.ring);
  }
}
