// A view's request, as a command to copy.

import { apiKey } from "./api.js";
import { copyOnClick } from "./clipboard.js";
import { html } from "./dom.js";

/** @import { Call } from "./api.js" */

export class CurlPanel {
  #command = html("pre", { tabindex: 0, role: "group", "aria-label": "curl command" });

  /** @param {HTMLElement} section */
  constructor(section) {
    const button = html("button", { type: "button", "aria-live": "polite" }, "Copy command");
    copyOnClick(button, () => this.#command.textContent);
    const title = html("h2", {}, "Ask the API the same");
    section.append(html("div", { class: "heading" }, title, button), this.#command);
  }

  /** @param {Call[]} calls */
  show(...calls) {
    this.#command.textContent = calls.map(commandFor).join("\n\n");
  }
}

/** @param {Call} call */
function commandFor({ path, body }) {
  return [
    `curl ${quote(new URL(path, location.href).href)}`,
    ...(apiKey.get() ? ['-H "Authorization: Bearer $API_KEY"'] : []),
    "-H 'Content-Type: application/json'",
    `-d ${quote(JSON.stringify(body))}`,
  ].join(" \\\n  ");
}

/**
 * One word of a POSIX shell.
 * @param {string} text
 */
function quote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
