// The banner for what no input caused: a server that is busy, slow, unreachable, or wants a key.

import { apiKey } from "./api.js";
import { byId, html } from "./dom.js";

/**
 * @import { Problem } from "./api.js"
 *
 * @typedef {{headline: string, advice: string, wantsKey?: boolean}} Trouble
 */

/** @type {Trouble} */
export const SLOW = { headline: "The server has not answered yet.", advice: "Your work is kept." };

const banner = byId("trouble", HTMLFormElement);
const keyInput = byId("key", HTMLInputElement);

/**
 * How to try again, for each job that is in trouble.
 * @type {Map<object, () => void>}
 */
const retries = new Map();

banner.addEventListener("submit", (event) => {
  event.preventDefault();
  if (keyInput.value) apiKey.set(keyInput.value);
  keyInput.value = "";
  for (const retry of [...retries.values()]) retry();
});

/**
 * @param {object} owner
 * @param {Trouble} trouble
 * @param {() => void} retry
 */
export function showTrouble(owner, { headline, advice, wantsKey = false }, retry) {
  retries.set(owner, retry);
  banner.hidden = false;
  byId("trouble-text", HTMLElement).replaceChildren(html("strong", {}, headline), " ", advice);
  byId("key-field", HTMLElement).hidden = !wantsKey;
  if (wantsKey && document.activeElement === document.body) keyInput.focus();
}

/** @param {object} owner */
export function clearTrouble(owner) {
  retries.delete(owner);
  banner.hidden = retries.size === 0;
}

/**
 * @param {Problem} problem
 * @param {boolean} willRetry
 * @returns {Trouble}
 */
export function explain({ status, message }, willRetry) {
  switch (status) {
    case 0:
      return { headline: "The server cannot be reached.", advice: message };
    case 401: {
      const [headline, advice] = apiKey.get()
        ? ["The server refused that key.", "Check it with whoever runs the server."]
        : ["This server wants a key.", "It stays in this tab, and is never put in a link."];
      return { headline, advice, wantsKey: true };
    }
    case 503:
      return {
        headline: "The server is busy with other searches.",
        advice: willRetry ? "The page will ask again in a moment." : "Your work is kept.",
      };
    default:
      return { headline: "The server could not answer.", advice: message };
  }
}
