// The step on show, in words for screen readers.

import { t } from "../text.js";
import { biasAt, updateTitle, weightsAt } from "./arithmetic.js";

/** @param {import("../model.js").Model} model
 * @param {import("../session/playhead.js").Playhead} playhead */
export function describeStep(model, { step, hidesLater }) {
  const biasAlone = `${model.notation.symbols.b} = ${biasAt(model, step)}`;
  const parts = [
    t("Step {step} of {updates}", { step, updates: hidesLater ? "?" : model.updates }),
    step && updateTitle(model, step),
    model.linear ? weightsAt(model, step) : biasAlone,
    t("wrong: {count}", { count: model.wrongCount(step) }),
    step === model.updates && model.verdict.title,
  ];
  return parts.filter(Boolean).join(". ");
}
