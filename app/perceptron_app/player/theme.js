// The colours and sizes that plots take from the style sheet.

const NAMES = /** @type {const} */ ([
  "text",
  "muted",
  "paper",
  "grid",
  "positive",
  "negative",
  "wrong",
  "ring",
  "good",
]);

export const theme = {
  .../** @type {Record<(typeof NAMES)[number], string>} */ ({}),
  font: "",
  mathFont: "",
  /** 1 at the usual type size; more in presenter mode. */
  zoom: 1,
};

/** Follows the page's light or dark look. Returns whether anything changed.
 * @param {HTMLElement} root */
export function readTheme(root) {
  const before = JSON.stringify(theme);
  const style = getComputedStyle(root);
  const brightText = Number(style.color.match(/\d+/g)?.[1]) > 128;
  /** @type {HTMLElement} */ (root.parentElement).dataset.theme = brightText ? "dark" : "light";
  for (const name of NAMES) theme[name] = style.getPropertyValue(`--pl-${name}`).trim();
  theme.font = style.fontFamily;
  theme.mathFont = style.getPropertyValue("--pl-math").trim();
  theme.zoom = Number.parseFloat(style.fontSize) / 16;
  return JSON.stringify(theme) !== before;
}

/** Red, green and blue. @param {string} colour as #rrggbb */
export const channels = (colour) =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** @param {string} colour as #rrggbb @param {number} opacity */
export const faded = (colour, opacity) => `rgba(${channels(colour)},${opacity.toFixed(3)})`;

/** @param {number} label */
export const classColour = (label) => (label > 0 ? theme.positive : theme.negative);
