// Undo and redo. The browser's own would corrupt text that the page has rewritten.

import { onClick, setIdle } from "../shell/dom.js";

/** The states that some work has been in, each as the parameters of an address. */
export class Versions {
  /** @type {string[]} */
  #versions = [];
  #at = -1;

  /**
   * @param {() => URLSearchParams} read The state now.
   * @param {(fields: URLSearchParams) => void} restore
   */
  constructor(read, restore) {
    this.read = read;
    this.restore = restore;
  }

  /** Makes the present state a version to come back to. */
  note() {
    const version = String(this.read());
    if (version !== this.#versions[this.#at]) this.#versions.splice(++this.#at, Infinity, version);
  }

  forget() {
    [this.#versions, this.#at] = [[], -1];
  }

  /** @param {number} direction */
  canTravel(direction) {
    return this.#versions[this.#at + direction] !== undefined;
  }

  /** @param {number} direction */
  travel(direction) {
    this.note();
    if (!this.canTravel(direction)) return;
    this.#at += direction;
    this.restore(new URLSearchParams(this.#versions[this.#at]));
  }
}

/** The buttons and the keys. In the tree's text, the keys always undo that text. */
export class Undo {
  #current;
  #buttons = new Map([
    [-1, onClick("tree-undo", () => this.#current().travel(-1))],
    [1, onClick("tree-redo", () => this.#current().travel(1))],
  ]);

  /**
   * @param {HTMLTextAreaElement} text
   * @param {Versions} trees
   * @param {() => Versions} current Those of the work on the stage.
   */
  constructor(text, trees, current) {
    this.#current = current;
    document.addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      const isOurs =
        text.form?.offsetParent && !document.activeElement?.matches("input:read-write");
      if (!isOurs || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      (event.target === text ? trees : current()).travel(key === "y" || event.shiftKey ? 1 : -1);
    });
    text.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      // The browser has one history for all fields, so an undo in another may reach this one.
      if (document.activeElement !== text) return;
      trees.travel(event.inputType === "historyUndo" ? -1 : 1);
    });
  }

  /** Dims a button that has nowhere to go. */
  refresh() {
    for (const [direction, button] of this.#buttons) {
      setIdle(button, !this.#current().canTravel(direction));
    }
  }
}
