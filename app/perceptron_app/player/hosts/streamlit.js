// The entry inside Streamlit, where a component's state carries the edits.

import { Client } from "../session/client.js";
import { watchPage } from "./streamlit-internals.js";

/** @typedef {{ data: Uint8Array, parentElement: HTMLElement, setStateValue(name: string, value: unknown): void }} Component */

/** @type {Component} */
let component;
/** @type {Client | undefined} */
let client;

function start() {
  const started = new Client({
    post: (batch) => component.setStateValue("batch", batch),
    ownsPage: true,
    hasSidebar: true,
  });
  watchPage(started.state, () => started.player?.restyle());
  return started;
}

/** Streamlit calls this with each new message. @param {Component} latest */
export function connect(latest) {
  component = latest;
  client ??= start();
  if (client.holder.parentElement !== latest.parentElement)
    latest.parentElement.append(client.holder);
  client.receive(latest.data);
}
