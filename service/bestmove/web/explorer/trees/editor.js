// The box in which a node's value is typed, over the node itself.

import { byId } from "../shell/dom.js";
import { clamp } from "../shell/numbers.js";

/**
 * @typedef {object} Edit
 * @property {string} label
 * @property {string} text
 * @property {string} advice What to type instead of text that is refused.
 * @property {(text: string) => boolean} accept Takes the text, or returns false if it is no value.
 */

const HALF_WIDTH_PX = 44;
const ERROR_HEIGHT_PX = 110;

export class Editor {
  #box = byId("editor", HTMLElement);
  #input = byId("editor-input", HTMLInputElement);
  #error = byId("editor-error", HTMLElement);
  /** @type {(Edit & {onDone: () => void}) | null} */
  #edit = null;

  constructor() {
    this.#input.addEventListener("blur", () => this.#commit());
    this.#input.addEventListener("keydown", (event) => {
      const edit = this.#edit;
      if (event.key === "Escape") this.close();
      else if (event.key === "Enter" || event.key === "Tab") this.#commit();
      else return;
      event.preventDefault();
      if (!this.#edit) edit?.onDone();
    });
  }

  /**
   * @param {Edit} edit
   * @param {() => void} onDone Called if a key, and not a click elsewhere, ends the edit.
   */
  open(edit, onDone, firstKey = "") {
    this.#edit = { ...edit, onDone };
    this.#box.hidden = false;
    this.#input.ariaLabel = edit.label;
    this.#input.value = firstKey || edit.text;
    this.#showError("");
    this.#input.focus({ preventScroll: true });
    if (!firstKey) this.#input.select();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} stageWidth
   */
  moveTo(x, y, stageWidth) {
    this.#box.style.left = `${clamp(x, HALF_WIDTH_PX, stageWidth - HALF_WIDTH_PX)}px`;
    this.#box.style.top = `${y}px`;
    this.#box.classList.toggle("leftwards", x > stageWidth / 2);
    this.#box.classList.toggle("downwards", y < ERROR_HEIGHT_PX);
  }

  get isOpen() {
    return this.#edit !== null;
  }

  close() {
    this.#edit = null;
    this.#input.blur(); // A hidden field would keep the keys until the next frame.
    this.#box.hidden = true;
  }

  #commit() {
    const edit = this.#edit;
    if (!edit) return;
    const isUntouched = this.#input.value === edit.text && !this.#error.textContent;
    if (isUntouched || edit.accept(this.#input.value)) this.close();
    else this.#showError(edit.advice);
  }

  /** @param {string} message */
  #showError(message) {
    this.#error.textContent = message;
    this.#input.ariaInvalid = String(message !== "");
  }
}
