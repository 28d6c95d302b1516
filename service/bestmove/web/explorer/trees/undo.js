// Undo and redo for the tree. The browser's own would corrupt text that the page has rewritten.

export class Undo {
  /** @type {string[]} */
  #versions = [];
  #at = -1;

  /**
   * @param {HTMLTextAreaElement} text
   * @param {() => URLSearchParams} read The fields that describe the tree now.
   * @param {(fields: URLSearchParams) => void} restore
   */
  constructor(text, read, restore) {
    this.read = read;
    /** @type {(event: Event, direction: number) => void} */
    const travel = (event, direction) => {
      event.preventDefault();
      this.note();
      if (this.#versions[this.#at + direction] === undefined) return;
      this.#at += direction;
      restore(new URLSearchParams(this.#versions[this.#at]));
    };
    document.addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      const isOurs =
        text.form?.offsetParent && !document.activeElement?.matches("input:read-write");
      if (isOurs && (key === "z" || key === "y"))
        travel(event, key === "y" || event.shiftKey ? 1 : -1);
    });
    text.addEventListener("beforeinput", (event) => {
      if (event.inputType === "historyUndo") travel(event, -1);
      if (event.inputType === "historyRedo") travel(event, 1);
    });
  }

  /** Makes the tree as it is now a version to come back to. */
  note() {
    const version = String(this.read());
    if (version !== this.#versions[this.#at]) this.#versions.splice(++this.#at, Infinity, version);
  }
}
