// A lens made of several pictures, with the switch between them. See lenses/pictured.py.

import { t } from "../text.js";
import { button, el, write } from "./dom.js";

/** One of the lens's link keys. It changes here at once, and Python is told afterwards.
 * @template T */
class Linked {
  /** @type {T | undefined} */
  value;
  unanswered = 0;

  /** @param {Server | null} server @param {string} lens @param {string} key */
  constructor(server, lens, key) {
    this.server = server;
    this.act = /** @type {const} */ ({ kind: "act", lens, action: key });
  }

  /** @param {T} value as Python has it, which may be behind */
  follow(value) {
    if (this.value === undefined || (this.server && !this.unanswered)) this.value = value;
  }

  /** @param {T & (string | number | null)} value */
  async choose(value) {
    this.value = value;
    this.unanswered++;
    await this.server?.ask({ ...this.act, values: value === null ? [] : [value] });
    this.unanswered--;
  }
}

/**
 * @template {"steps" | "proof" | "loss" | "oscillation" | "dual" | "weights"} Name
 * @param {LensHost} host @param {Name} name
 * @param {Record<LensData[Name]["picture"], [string, (host: PictureHost) => Picture<Name>]>} kinds each one's title and maker
 * @returns {Lens<Name>}
 */
export function pictured(host, name, kinds) {
  /** @typedef {LensData[Name]["picture"]} Kind */
  /** @type {Linked<Kind>} */
  const chosen = new Linked(host.server, name, "picture");
  /** @type {Linked<number | null>} */
  const point = new Linked(host.server, name, "point");
  const [note, body] = [el("p", "pl-note pl-explains"), el("div", "pl-lens")];
  /** They stay built, so that each keeps its zoom. @type {Map<Kind, { root: HTMLElement, picture: Picture<Name> }>} */
  const built = new Map();
  /** @type {Picture<Name>} */
  let picture;
  /** @type {Parameters<Lens<Name>["load"]>} */
  let loaded;

  const buttons = /** @type {Kind[]} */ (Object.keys(kinds)).map((kind) => {
    const element = button(kinds[kind][0], () => {
      if (kind === chosen.value) return;
      chosen.choose(kind);
      open();
      host.redraw();
    });
    element.dataset.picture = kind;
    return element;
  });
  const choice = el(
    "div",
    { class: "pl-pictures", role: "group", "aria-label": t("Picture") },
    ...buttons,
  );
  host.root.append(choice, note, body);

  /** @param {Kind} kind */
  function build(kind) {
    const root = el("div", `pl-lens pl-picture-${kind}`);
    const made = kinds[kind][1]({
      ...host,
      root,
      point: () => (point.value && point.value <= loaded[0].size ? point.value - 1 : null),
      choosePoint(index) {
        point.choose(index === null ? null : index + 1);
        host.redraw();
      },
    });
    built.set(kind, { root, picture: made });
    return { root, picture: made };
  }

  function open() {
    const kind = /** @type {Kind} */ (chosen.value);
    const now = built.get(kind) ?? build(kind);
    for (const each of buttons)
      each.setAttribute("aria-pressed", String(each.dataset.picture === kind));
    if (body.firstChild !== now.root) body.replaceChildren(now.root);
    picture = now.picture;
    picture.load(...loaded);
    write(note, picture.note?.() ?? "");
  }

  return {
    load(model, data) {
      loaded = [model, data];
      chosen.follow(data.picture);
      if ("point" in data) point.follow(data.point);
      open();
    },
    show: (step, visit) => picture.show?.(step, visit),
    layers: (step, geometry, visit) => picture.layers?.(step, geometry, visit) ?? [],
    framing: () => picture.framing?.() ?? [],
    drawsW: () => picture.drawsW?.() ?? false,
  };
}

/** A field for the point that a picture is about. Left empty, it follows the run.
 * @param {PictureHost} host */
export function pointChooser(host) {
  const input = el("input", { type: "number", class: "pl-input", min: 1, autocomplete: "off" });
  input.addEventListener("change", () => {
    const number = Math.max(1, Math.min(Math.round(input.valueAsNumber), Number(input.max)));
    input.value = Number.isNaN(number) ? "" : String(number);
    host.choosePoint(Number.isNaN(number) ? null : number - 1);
  });
  input.addEventListener("keyup", ({ key }) => key === "Enter" && input.blur());
  return {
    root: el("label", "pl-point", t("Try point"), input),
    /** @param {number} size */
    show(size) {
      const text = String((host.point() ?? -1) + 1 || "");
      if (input.max !== String(size)) input.max = String(size);
      if (input !== document.activeElement && input.value !== text) input.value = text;
    },
  };
}
