// The banner for what no input caused: a server that is busy, unreachable, or wants a key.

import { apiKey } from "./api.js";
import { byId, html } from "./dom.js";

/** @import { Problem } from "./api.js" */

const banner = byId("trouble", HTMLFormElement);
const keyInput = byId("key", HTMLInputElement);

/** @type {{owner: object, retry: () => void} | null} */
let shown = null;

banner.addEventListener("submit", (event) => {
  event.preventDefault();
  if (keyInput.value) apiKey.set(keyInput.value);
  shown?.retry();
});

/**
 * @param {object} owner
 * @param {Problem} problem
 * @param {boolean} willRetry
 * @param {() => void} retry
 */
export function showTrouble(owner, problem, willRetry, retry) {
  const [headline, advice] = explain(problem, willRetry);
  const wantsKey = problem.status === 401;
  shown = { owner, retry };
  banner.hidden = false;
  byId("trouble-text", HTMLElement).replaceChildren(html("strong", {}, headline), " ", advice);
  byId("key-field", HTMLElement).hidden = !wantsKey;
  if (wantsKey) keyInput.focus();
}

/** @param {object} owner */
export function clearTrouble(owner) {
  if (shown?.owner !== owner) return;
  shown = null;
  banner.hidden = true;
}

/**
 * @param {Problem} problem
 * @param {boolean} willRetry
 */
function explain({ status, message }, willRetry) {
  switch (status) {
    case 0:
      return ["The server cannot be reached.", message];
    case 401:
      return apiKey.get()
        ? ["The server refused that key.", "Check it with whoever runs the server."]
        : ["This server wants a key.", "It stays in this tab, and is never put in a link."];
    case 503:
      return [
        "The server is busy with other searches.",
        willRetry ? "The page will ask again in a moment." : "Your work is kept.",
      ];
    default:
      return ["The server could not answer.", message];
  }
}
