// The static site's Python, which runs in a Web Worker (hosts/site/worker.js).

import { t } from "../text.js";

/** If Python has not heeded Stop by then, it is replaced. */
const STOP_WITHIN_MS = 8_000;

/** @param {string} failure */
function explanation(failure) {
  switch (failure) {
    case "download":
      return t("Python could not be downloaded. Your points are still here.");
    case "file type":
      return t("The site's host must send its .js files as text/javascript. Tell its owner.");
    case "sandbox":
      return t(
        "The page round the lab keeps Python from running. Open the lab in a tab of its own, or give its frame allow-same-origin.",
      );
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

/** A browser does not say why a script failed to load, so this fetches it to find out.
 * @param {string} script */
async function whyNotLoaded(script) {
  const reply = await fetch(script, { cache: "reload" }).catch(() => null);
  if (!reply?.ok) return "download";
  const isScript = /(java|ecma)script/i.test(reply.headers.get("content-type") ?? "");
  return isScript ? "download" : "file type";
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

  /** @param {import("../session/client.js").Client} client
   * @param {string} folder @param {string} language the browser's */
  constructor(client, folder, language) {
    this.client = client;
    this.state = client.state;
    this.script = `${folder}/worker.js`;
    this.language = language;
  }

  start() {
    if (origin === "null") return this.fail("sandbox");
    this.state.report({ failure: "", progress: { loaded: 0, updates: 0 } });
    this.worker = new Worker(this.script, { type: "module" });
    this.worker.onerror = async () => this.fail(await whyNotLoaded(this.script));
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.postMessage({ call: "greet", argument: this.language });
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
    if (failure) this.fail(failure);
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
    this.stopTimer = setTimeout(() => this.fail("stuck"), STOP_WITHIN_MS);
  }

  /** A Python that was working is replaced at once. Otherwise that is for the visitor to ask.
   * @param {string} failure */
  fail(failure) {
    const { state } = this;
    const hadStarted = Boolean(state.outbox.session);
    clearTimeout(this.stopTimer);
    this.worker?.terminate();
    if (hadStarted) state.abandon();
    if (hadStarted && !this.justFailed) {
      this.start();
      state.notify(explanation(failure));
    } else state.report({ failure: explanation(failure) });
    this.justFailed = true;
  }
}
