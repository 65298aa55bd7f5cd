// Evaluates an expression for some payloads, for tests/in_player.py. It may use the exports of the
// modules below, and `model`, the open picture's `data`, the run's `steps` and whatever is `given`.

import { readFileSync } from "node:fs";

const MODULES = [
  "lists",
  "model",
  "pictures/code",
  "pictures/curves",
  "plot/axes",
  "scores/kept",
  "scores/kernel",
  "scores/linear",
  "scores/losses",
  "session/bytes",
  "stage/distances",
  "stage/features",
  "theme",
  "ui/arithmetic",
  "ui/drawing-pad",
  "ui/dual-arithmetic",
  "ui/readout",
];
const player = {};
for (const name of MODULES)
  Object.assign(player, await import(`../../app/perceptron_app/player/${name}.js`));
for (const name of ["text", "muted", "paper", "positive", "negative", "wrong", "ring"])
  player.theme[name] = "#000000";

const { expression, cases, given } = player.unpack(readFileSync(0));
const answers = cases.map(([payload, lens, picture]) => {
  const model = new player.Model(player.unpack(payload));
  const { data } = model.lenses[lens].pictures[picture];
  const names = { ...player, model, data, given, steps: player.range(model.updates + 1) };
  return new Function(...Object.keys(names), `return ${expression}`)(...Object.values(names));
});
const asList = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
process.stdout.write(JSON.stringify(answers, asList));
