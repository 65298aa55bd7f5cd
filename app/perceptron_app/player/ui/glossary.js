// The words and symbols of text/glossary.py: as a list, and one at a time inside a card.

import { t } from "../text.js";
import { el } from "./dom.js";

const TIP_GAP = 6;

/** @param {string} colour one of the theme's, or "" @returns {string} as CSS */
const asText = (colour) => colour && `var(--pl-${colour}-text, var(--pl-${colour}))`;

/** @param {Term} term */
function heading({ symbol, name, colour }) {
  const maths = el("span", "pl-maths", symbol);
  const both = el("strong", {}, maths, symbol ? " " : "", t(name));
  both.style.color = asText(colour);
  return both;
}

export function glossaryList() {
  const terms = Object.values(perceptronLab.resources.glossary);
  const rows = terms.flatMap((term) => [
    el("dt", {}, heading(term)),
    el("dd", {}, t(term.meaning)),
  ]);
  return el("dl", "pl-glossary", ...rows);
}

/** @param {Element} marked an element with `data-term` @returns {Term} */
const termOf = (marked) => perceptronLab.resources.glossary[marked.getAttribute("data-term") ?? ""];

/** Gives each term the colour of what it names in the picture. @param {HTMLElement} text */
export function colourTerms(text) {
  /** @type {NodeListOf<HTMLElement>} */
  const terms = text.querySelectorAll("[data-term]");
  for (const marked of terms) marked.style.color = asText(termOf(marked).colour);
}

/** From now on, a term in the card says what it means on hover or tap. @param {HTMLElement} card */
export function explainTermsIn(card) {
  const tip = el("div", { class: "pl-tip", role: "tooltip", hidden: "" });
  card.append(tip);

  /** @param {Event} event */
  function explain({ target }) {
    const marked = target instanceof Element && target.closest("[data-term]");
    tip.hidden = !marked;
    if (!marked) return;
    const term = termOf(marked);
    tip.replaceChildren(heading(term), el("p", {}, t(term.meaning)));
    const word = marked.getBoundingClientRect();
    const furthestLeft = innerWidth - tip.offsetWidth - TIP_GAP;
    tip.style.left = `${Math.min(word.left, furthestLeft)}px`;
    tip.style.top = `${word.bottom + TIP_GAP}px`;
  }

  card.addEventListener("pointerover", explain);
  card.addEventListener("click", explain);
  card.addEventListener("mouseleave", explain);
}
