// The static site's Python, which runs in a Web Worker (hosts/site/worker.js).

import { t } from "../text.js";

/** What index.html gives the player (hosts/site/loader.js). `language` is the browser's.
 * @typedef {{ folder: string, language: string, whyNotLoaded(script: string): Promise<string> }} Loader */

/** If Python has not heeded Stop by then, it is replaced. */
const STOP_WITHIN_MS = 8_000;

/** @param {string} failure */
function explanation(failure) {
  switch (failure) {
    case "download":
      return t("Python could not be downloaded. Your points are still here.");
    case "unsupported":
      return t("This browser cannot run Python: it lacks WebAssembly, or is too old.");
    case "memory":
      return t("The lab ran out of memory. Your points are still here.");
    case "stuck":
      return t("Python had to be restarted, so Undo starts afresh. Your points are still here.");
    default:
      return t("Python stopped unexpectedly. Your points are still here.");
  }
}

export class Python {
  /** @type {Worker | null} */
  worker = null;
  /** Whether it has failed since it last answered, so that starting it again may be of no use. */
  justFailed = false;
  /** A busy worker hears no messages. But it can see whether this address, which is made for each
   * batch, still leads anywhere. So revoking the address means Stop. */
  permit = "";
  stopTimer = 0;
  onAnswer = () => {};

  /** @param {import("../session/client.js").Client} client @param {Loader} loader */
  constructor(client, loader) {
    this.client = client;
    this.state = client.state;
    this.loader = loader;
  }

  start() {
    const { folder, language } = this.loader;
    this.state.report({ failure: "", progress: { loaded: 0, updates: 0 } });
    if (origin === "null") return this.failToLoad(); // in a sandbox, which can start no worker
    this.worker = new Worker(`${folder}/worker.js`, { type: "module" });
    this.worker.onerror = () => this.failToLoad();
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.postMessage({ call: "greet", argument: language });
  }

  async failToLoad() {
    this.fail(await this.loader.whyNotLoaded("worker.js"));
  }

  /** @param {Batch} batch */
  post(batch) {
    if (!batch.edits.length) return; // only Streamlit needs an empty batch
    URL.revokeObjectURL(this.permit);
    this.permit = URL.createObjectURL(new Blob());
    const argument = JSON.stringify(batch);
    this.worker?.postMessage({ call: "receive", argument, permit: this.permit });
  }

  /** @param {{ loaded?: number, updates?: number, result?: Uint8Array, failure?: string }} news */
  hear({ result, failure, ...progress }) {
    if (failure) this.fail(explanation(failure));
    else if (result) this.answered(result);
    else this.state.report({ progress: { ...this.state.progress, ...progress } });
  }

  /** @param {Uint8Array} message */
  answered(message) {
    const isGreeting = !this.state.outbox.session;
    clearTimeout(this.stopTimer);
    this.client.receive(message);
    if (isGreeting) return;
    this.justFailed = false;
    this.onAnswer();
  }

  stop() {
    URL.revokeObjectURL(this.permit);
    clearTimeout(this.stopTimer);
    this.stopTimer = setTimeout(() => this.fail(explanation("stuck")), STOP_WITHIN_MS);
  }

  /** A Python that was working is replaced at once. Otherwise that is for the visitor to ask.
   * @param {string} why */
  fail(why) {
    const { state } = this;
    const hadStarted = Boolean(state.outbox.session);
    clearTimeout(this.stopTimer);
    this.worker?.terminate();
    if (hadStarted) state.abandon();
    if (hadStarted && !this.justFailed) {
      this.start();
      state.notify(why);
    } else state.report({ failure: why });
    this.justFailed = true;
  }
}
