// The script of index.html. It starts the player, or says why it cannot.

/** Filled in by build.py. `causes` has each cause's sentence, by language.
 * @type {{ folder: string, causes: Record<string, Record<string, string>> }} */
const PLAN = JSON.parse("{}");

/** @param {string} tag such as "zh-CN" */
const languageOf = (tag) =>
  Object.keys(PLAN.causes).find((code) => tag.toLowerCase().startsWith(code)) ?? "en";

/** A browser does not say why a script failed to load, so this finds out. @param {string} script */
async function causeOfFailure(script) {
  if (location.protocol === "file:") return "opened as a file";
  if (origin === "null") return "sandbox";
  const reply = await fetch(`${PLAN.folder}/${script}`, { cache: "reload" }).catch(() => null);
  if (reply?.status === 404) return "missing";
  if (!reply?.ok) return "download";
  const isScript = /(java|ecma)script/i.test(reply.headers.get("content-type") ?? "");
  return isScript ? "download" : "file type";
}

/** @param {string} script */
async function whyNotLoaded(script) {
  return PLAN.causes[document.documentElement.lang][await causeOfFailure(script)];
}

async function fetchPreviews() {
  const reply = await fetch(`${PLAN.folder}/first-${document.documentElement.lang}.txt`);
  return reply.arrayBuffer();
}

async function load() {
  const language = languageOf(navigator.language);
  const asked = new URLSearchParams(location.search).get("lang");
  document.documentElement.lang = asked ? languageOf(asked) : language;
  const scriptsHaveRun = new Promise((done) => addEventListener("DOMContentLoaded", done));
  const previews = await fetchPreviews().catch(() => null);
  await scriptsHaveRun;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const { Plotly, perceptronLab } = /** @type {Loose} */ (window);
  try {
    if (!Plotly || !perceptronLab || !previews) throw new Error("A part of the lab is missing.");
    const { start } = perceptronLab["hosts/site.js"];
    await start(main, { folder: PLAN.folder, language, whyNotLoaded }, previews);
  } catch (error) {
    console.warn(error);
    const cause = await whyNotLoaded("player.js");
    main.innerHTML = `<p role="alert" style="margin:2em;font:18px sans-serif">${cause}</p>`;
    // The browser may have kept this page from an earlier build.
    fetch(location.href, { cache: "reload" }).catch(() => {});
  }
}

load();
