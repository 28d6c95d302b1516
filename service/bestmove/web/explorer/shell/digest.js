// On a phone the settings are far below the work. This line stays above them, with the result.

import { html } from "./dom.js";

export class Digest {
  #text = html("span");

  /**
   * @param {HTMLElement} settings
   * @param {HTMLElement} work
   */
  constructor(settings, work) {
    const button = html("button", { type: "button" }, "Show");
    button.addEventListener("click", () => work.scrollIntoView());
    settings.prepend(html("p", { class: "digest" }, this.#text, button));
  }

  /** @param {string} text */
  show(text) {
    this.#text.textContent = text;
  }
}
